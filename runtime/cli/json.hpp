// What every command's --json shares. Only the *_json.cpp files include this, as it compiles
// slowly.
#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <optional>

namespace proust {

using Json = nlohmann::ordered_json;

/// Null if absent.
template <class T>
Json maybe(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline void print(const Json& json) {
  fmt::print("{}\n", json.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace proust
