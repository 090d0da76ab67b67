// A key's value, from TOML and back. Only scenario_file.cpp needs this.
#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>

#include "tasks/scenario_keys.hpp"

namespace proust {

/// Sets the key's field. A wrong type or range throws an InputError that starts with `origin`.
void read_value(const Key& key, const toml::node& node, const std::string& origin);

/// The key's value as TOML, unless it is unset.
std::optional<std::string> written_value(const Key& key);

}  // namespace proust
