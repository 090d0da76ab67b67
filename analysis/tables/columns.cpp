#include "analysis/tables/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tasks/input_error.hpp"

namespace proust {
namespace {

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(trimmed(name));
  std::ranges::replace(plain, ' ', '_');
  return plain;
}

/// Other programs' names for our columns: hBayesDM's, then PsychoPy's.
std::vector<std::string_view> other_names(Column column) {
  if (column == Column::Subject) return {"subjID", "participant"};
  if (column == Column::Reward) return {"outcome"};
  return {};
}

struct Header {
  std::string_view file;
  Cells names;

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

  std::size_t require(std::string_view name, std::string_view flag) const {
    if (const auto place = find(name)) return *place;
    if (name == "file") return names.size();
    throw InputError("{} has no column '{}' for {}. Its columns are: {}.", file, name, flag,
                     fmt::join(names, ", "));
  }
};

}  // namespace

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
    : label_(std::move(label)) {
  const Header theirs{file, header};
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
    place = theirs.find(column_names[i]);
    for (const std::string_view name : other_names(column)) {
      if (!place) place = theirs.find(name);
    }
    // With --column choice=answer, the file's `answer` is not also a probe's answer.
    if (std::ranges::any_of(mapped, [&](const auto& entry) { return entry.second == place; }) &&
        column != Column::Side) {
      place.reset();
    }
  }
  if (!has(Column::Subject)) ours_[static_cast<int>(Column::Subject)] = header.size();
  for (std::size_t i = 0; i < ours_.size(); ++i) {
    if (ours_[i]) present_.push_back(static_cast<Column>(i));
  }
  for (const Column needed : {Column::Choice, Column::Reward}) {
    if (has(needed)) continue;
    throw InputError(
        "{0} has no column '{1}'. Its columns are: {2}. Name the right one with --column {1}=NAME.",
        file, column_names[static_cast<int>(needed)], fmt::join(header, ", "));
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
  for (const auto& [name, value] : options.where)
    where_[locate(name, "--where")].emplace_back(trimmed(value));
}

std::string Columns::block(Cells row) const {
  std::string values;
  for (const std::size_t place : reset_at_) values.append(at(row, place)) += '\n';
  return values;
}

bool Columns::passes_where(Cells row) const {
  return std::ranges::all_of(where_, [&](const auto& filter) {
    return std::ranges::count(filter.second, at(row, filter.first)) > 0;
  });
}

}  // namespace proust
