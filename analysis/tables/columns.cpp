#include "analysis/tables/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/tables/csv.hpp"
#include "analysis/tables/table_files.hpp"
#include "tasks/input_error.hpp"

namespace proust {
namespace {

/// What hBayesDM, PsychoPy, jsPsych and BIDS call our columns.
std::vector<std::string_view> other_names(Column column) {
  if (column == Column::Subject) return {"subjID", "participant", "participant_id", "subject_id"};
  if (column == Column::Trial) return {"trial_index"};
  if (column == Column::Reward) return {"outcome"};
  if (column == Column::Rt) return {"response_time"};
  return {};
}

struct Header {
  std::string_view file;
  Cells names;
  std::vector<std::string> in_name;  ///< Columns that the file's name supplies.

  std::optional<std::size_t> find(std::string_view name) const {
    const std::string wanted = plain_name(name);
    std::optional<std::size_t> place;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (plain_name(names[i]) != wanted) continue;
      if (place) {
        throw InputError("{}: columns {} and {} are both called '{}'. Rename one.", file,
                         *place + 1, i + 1, name);
      }
      place = i;
    }
    return place;
  }

  std::optional<std::size_t> find_in_name(std::string_view name) const {
    const auto found = std::ranges::find(in_name, plain_name(name));
    if (found == in_name.end()) return std::nullopt;
    return names.size() + (found - in_name.begin());
  }

  /// The column that is ours by its name, or by another program's.
  std::optional<std::size_t> find(Column column) const {
    const std::string_view ours = column_names[place_of(column)];
    std::optional<std::size_t> place = find(ours);
    for (const std::string_view name : other_names(column)) {
      if (!place) place = find(name);
    }
    return place ? place : find_in_name(ours);
  }

  std::size_t require(std::string_view name, std::string_view flag) const {
    if (const auto place = find(name)) return *place;
    if (const auto place = find_in_name(name)) return *place;
    throw InputError("{} has no column '{}' for {}. Its columns are: {}.", file, name, flag,
                     fmt::join(names, ", "));
  }
};

void check_needed(const Header& theirs, const TableOptions& options) {
  std::vector<std::string> absent;
  for (const Column needed : {Column::Choice, Column::Reward}) {
    const std::string_view ours = column_names[place_of(needed)];
    const auto given = std::ranges::find_if(
        options.columns, [&](const auto& entry) { return plain_name(entry.first) == ours; });
    const bool renamed = given != options.columns.end();
    if (renamed ? theirs.find(given->second) : theirs.find(needed)) continue;
    absent.push_back(fmt::format(
        "{} has no column '{}'. Its columns are: {}. Name the right one with --column {}=NAME.",
        theirs.file, renamed ? given->second : ours, fmt::join(theirs.names, ", "), ours));
  }
  if (absent.size() == 2) throw OtherFile(InputError("{}", absent.front()));
  if (!absent.empty()) throw InputError("{}", absent.front());
}

std::string where_for_trials(const Header& theirs) {
  if (theirs.find("reward_scale") && theirs.find("kind")) return {};  // proust wrote it.
  if (theirs.find("trial_type") && theirs.find("trial_index")) return "--where task=choice";
  std::string flag;
  for (const std::string_view name : theirs.names) {
    // Practice comes first, and a loop after the one around it.
    if (name.ends_with(".thisN")) flag = fmt::format("--where '{}!='", name);
  }
  return flag;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(trimmed(name));
  std::ranges::replace(plain, ' ', '_');
  return plain;
}

bool is_known_name(std::string_view name) {
  for (std::size_t i = 0; i < column_names.size(); ++i) {
    const std::vector<std::string_view> others = other_names(static_cast<Column>(i));
    if (name == column_names[i] || std::ranges::count(others, name, plain_name) > 0) return true;
  }
  return false;
}

Column column_named(std::string_view name, std::string_view flag) {
  const auto* const found = std::ranges::find(column_names, plain_name(name));
  if (found == column_names.end()) {
    throw InputError("{}: '{}' is not a column of the trial table. Before the = goes one of: {}.",
                     flag, name, fmt::join(column_names, ", "));
  }
  return static_cast<Column>(found - column_names.begin());
}

Columns::Columns(std::string_view file, std::string label, Cells header,
                 const TableOptions& options)
    : from_name_{std::move(label)} {
  for (const auto& [name, value] : bids_entities(file)) {
    in_name_.push_back(name);
    from_name_.push_back(value);
  }
  const Header theirs{file, header, in_name_};
  if (has_bids_name()) reset_at_.push_back(header.size());
  for (const auto& [our_name, name] : options.columns) column_named(our_name, "--column");
  check_needed(theirs, options);
  std::map<Column, std::optional<std::size_t>> mapped;
  for (const auto& [our_name, name] : options.columns) {
    auto& place = mapped[column_named(our_name, "--column")];
    if (!name.empty()) place = theirs.require(name, "--column");
  }
  for (std::size_t i = 0; i < ours_.size(); ++i) {
    const auto column = static_cast<Column>(i);
    auto& place = ours_[i];
    if (mapped.contains(column)) {
      place = mapped[column];
      continue;
    }
    place = theirs.find(column);
    // With --column choice=answer, the file's `answer` is not also a probe's answer.
    if (std::ranges::any_of(mapped, [&](const auto& entry) { return entry.second == place; }) &&
        column != Column::Side) {
      place.reset();
    }
  }
  if (!has(Column::Subject)) ours_[place_of(Column::Subject)] = header.size();
  for (std::size_t i = 0; i < ours_.size(); ++i) {
    if (ours_[i]) present_.push_back(static_cast<Column>(i));
  }
  for (const Column needed : {Column::Choice, Column::Reward}) {
    if (has(needed)) continue;
    throw InputError("{0}: no column is left for {1}. Name one with --column {1}=NAME.", file,
                     column_names[place_of(needed)]);
  }

  // These flags take the file's name for a column, or ours.
  const auto locate = [&](std::string_view name, std::string_view flag) {
    const auto* const known = std::ranges::find(column_names, plain_name(name));
    if (!theirs.find(name) && known != column_names.end()) {
      if (const auto place = ours_[known - column_names.begin()]) return *place;
    }
    return theirs.require(name, flag);
  };
  if (options.by) by_ = locate(*options.by, "--by");
  for (const std::string& name : options.reset_at) reset_at_.push_back(locate(name, "--reset-at"));
  for (const auto& [name, value] : options.where) {
    const bool negated = name.ends_with('!');
    Filter& filter = where_[locate(name.substr(0, name.size() - (negated ? 1 : 0)), "--where")];
    (negated ? filter.unwanted : filter.wanted).emplace_back(trimmed(value));
  }
  if (where_.empty()) suggested_where_ = where_for_trials(theirs);
}

std::string Columns::block(Cells row) const {
  std::string values;
  for (const std::size_t place : reset_at_) values.append(at(row, place)) += '\n';
  return values;
}

bool Columns::passes_where(Cells row) const {
  return std::ranges::all_of(where_, [&](const auto& filter) {
    const auto& [wanted, unwanted] = filter.second;
    const std::string_view cell = at(row, filter.first);
    return (wanted.empty() || std::ranges::count(wanted, cell) > 0) &&
           std::ranges::count(unwanted, cell) == 0;
  });
}

}  // namespace proust
