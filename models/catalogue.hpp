// Every model that proust knows. docs/models.md gives their equations, and how to add one.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/model.hpp"

namespace proust {

/// The models last as long as the program, so pointers to them are safe to keep.
std::span<const Model> catalogue();

/// Throws InputError, with the nearest name, if there is no such model.
const Model& find_model(std::string_view name);

bool has_cues(const TrialTable& table);

/// The models that a user's list names, in order and without repeats. An empty list means the main
/// ones: chance, rw, rw_cued, episodic and hybrid. "all" means the catalogue. Both leave out the
/// cued models when there are no `cues`; a model asked for by name is always kept.
std::vector<const Model*> select_models(const std::vector<std::string>& names, bool cues);

}  // namespace proust
