#include "tasks/scenario_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "tasks/input_error.hpp"
#include "tasks/scenario_checks.hpp"
#include "tasks/scenario_values.hpp"

namespace proust {
namespace {

constexpr std::uintmax_t largest_file = 4'000'000;  // bytes

const Key& find_key(const std::vector<Key>& keys, const std::string& name,
                    const std::string& origin) {
  const auto found = std::ranges::find(keys, name, &Key::name);
  if (found != keys.end()) return *found;
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const Key& key : keys) names.emplace_back(key.name);
  throw InputError("{}: unknown key `{}`; did you mean `{}`?", origin, name,
                   nearest_name(name, names));
}

void read_table(const toml::table& table, const std::string& prefix, const std::vector<Key>& keys,
                Scenario& scenario) {
  for (const auto& [part, node] : table) {
    const std::string name = prefix + std::string(part.str());
    if (node.is_table() && std::ranges::count(keys, name, &Key::name) == 0) {
      read_table(*node.as_table(), name + ".", keys, scenario);
      continue;
    }
    const auto origin = fmt::format("{}, line {}", scenario.source.name, node.source().begin.line);
    read_value(find_key(keys, name, origin), node, origin);
    scenario.origins[name] = origin;
  }
}

/// The shell strips quotes, so what does not parse as TOML is taken as text.
toml::table set_value(const Key& key, const std::string& text) {
  try {
    toml::table parsed = toml::parse("value = " + text);
    const bool wants_text = std::holds_alternative<std::string*>(key.field);
    if (parsed.size() == 1 && (!wants_text || parsed["value"].is_string())) return parsed;
  } catch (const toml::parse_error&) {
    return toml::table{{"value", text}};
  }
  return toml::table{{"value", text}};
}

void apply_set(const std::string& set, const std::vector<Key>& keys, Scenario& scenario) {
  const std::string origin = "--set " + set;
  const std::size_t equals = set.find('=');
  if (equals == std::string::npos) {
    throw InputError("{}: write it as KEY=VALUE, as in --set trials=100", origin);
  }
  const std::string name = boost::trim_copy(set.substr(0, equals));
  const Key& key = find_key(keys, name, origin);
  read_value(key, *set_value(key, boost::trim_copy(set.substr(equals + 1))).get("value"), origin);
  scenario.origins[name] = origin;
}

toml::table parse_toml(const ScenarioSource& source) {
  try {
    return toml::parse(source.text);
  } catch (const toml::parse_error& error) {
    throw InputError(
        "{}, line {}: this is not valid TOML ({}). Write `key = value`, with text in straight "
        "quotes and a point in decimals, and save the file as UTF-8.",
        source.name, error.source().begin.line, error.description());
  }
}

}  // namespace

std::vector<ScenarioSource> shipped_scenarios() {
  return {
#include "shipped_scenarios.inc"
  };
}

Scenario load_scenario(const std::string& name_or_path, const std::vector<std::string>& sets) {
  std::vector<std::string> names;
  for (const ScenarioSource& shipped : shipped_scenarios()) {
    if (shipped.name == name_or_path) return parse_scenario({shipped.name, shipped.text, sets});
    names.push_back(shipped.name);
  }
  std::error_code failure;
  const std::uintmax_t bytes = std::filesystem::file_size(name_or_path, failure);
  std::ifstream file;
  if (!failure) file.open(name_or_path, std::ios::binary);
  if (!file.is_open()) {
    throw InputError(
        "`{}` is neither a readable file nor a shipped scenario; did you mean `{}`? "
        "The shipped ones are {}.",
        name_or_path, nearest_name(name_or_path, names), fmt::join(names, ", "));
  }
  if (bytes > largest_file) {
    throw InputError("{} has {} bytes, and a scenario may have {}. Is it the right file?",
                     name_or_path, bytes, largest_file);
  }
  return parse_scenario({name_or_path, {std::istreambuf_iterator<char>(file), {}}, sets});
}

Scenario parse_scenario(const ScenarioSource& source) {
  Scenario scenario{.source = source};
  const std::vector<Key> keys = keys_of(scenario);
  read_table(parse_toml(source), "", keys, scenario);
  if (scenario.origins.empty()) {
    throw InputError("{} sets no key. A scenario needs at least one, such as `trials = 100`.",
                     source.name);
  }
  for (const std::string& set : source.sets) apply_set(set, keys, scenario);
  check_scenario(scenario);
  return scenario;
}

std::string to_toml(Scenario scenario) {
  std::string text;
  std::string_view open_table;
  for (const Key& key : keys_of(scenario)) {
    const std::size_t start = key.name.find('.') + 1;  // 0 outside any table
    if (start > 0 && key.name.substr(0, start - 1) != open_table) {
      open_table = key.name.substr(0, start - 1);
      text += fmt::format("\n[{}]\n", open_table);
    }
    if (const auto value = written_value(key)) {
      const std::string setting = fmt::format("{} = {}", key.name.substr(start), *value);
      text += fmt::format("{:24}  # {}\n", setting, key.meaning);
    }
  }
  return text;
}

}  // namespace proust
