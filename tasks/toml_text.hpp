// toml++ is slow to compile, so only the files that read TOML include this.
#pragma once

#include <toml++/toml.h>

#include <string>

#include "tasks/input_error.hpp"

namespace proust {

/// `name` is the file's, for the message.
inline toml::table parse_toml(const std::string& text, const std::string& name) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(
        "{}, line {}: this is not valid TOML ({}). Write `key = value`, with text in straight "
        "quotes and a point in decimals, and save the file as UTF-8.",
        name, error.source().begin.line, error.description());
  }
}

}  // namespace proust
