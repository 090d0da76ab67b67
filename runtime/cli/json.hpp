// What every command's --json shares. Only the *_json.cpp files include this, as it compiles
// slowly.
#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>

namespace proust {

struct Anova;
struct FitResult;
struct Input;

using Json = nlohmann::ordered_json;

/// Null if absent.
template <class T>
Json maybe(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// What was read, who was excluded, and the program's version.
void add_input(Json& json, const Input& input);
Json json_of(const FitResult& result);
/// `names` are those of its groups.
Json anova_json(const std::optional<Anova>& anova, const std::vector<std::string>& names);

/// An indent of -1 keeps it on one line.
inline std::string json_text(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

inline void print(const Json& json) { fmt::print("{}\n", json_text(json, 2)); }

}  // namespace proust
