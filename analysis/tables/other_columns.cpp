#include "analysis/tables/other_columns.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace proust {
namespace {

constexpr char separator = '\0';  // No table may hold it.

}  // namespace

void OtherColumns::add(const std::string& name, std::size_t place, bool incidental) {
  std::size_t number = names_.number(name);
  for (int copy = 2; number < seen_.size() && seen_[number].place; ++copy)
    number = names_.number(fmt::format("{}_{}", name, copy));
  seen_.resize(names_.all().size());
  seen_[number].place = place;
  seen_[number].incidental &= incidental;
}

void OtherColumns::start(const Columns& columns, Cells header) {
  for (Seen& seen : seen_) seen.place.reset();
  std::vector<std::string> names;
  for (const std::string_view name : header) names.push_back(plain_name(name));
  std::ranges::copy(columns.in_name(), std::back_inserter(names));
  // The trial table keeps only a count of sides, and nothing of another program's `kind`.
  if (const auto side = columns.place(Column::Side)) add("side", *side, false);
  if (const auto kind = columns.place(Column::Kind)) add("source_kind", *kind, true);
  for (std::size_t place = 0; place < names.size(); ++place) {
    const std::string& name = names[place];
    const bool in_name = place >= header.size();
    const bool taken = std::ranges::any_of(
        columns.present(), [&](Column column) { return columns.place(column) == place; });
    const bool overruled = in_name && (is_known_name(name) || std::ranges::count(names, name) > 1);
    if (taken || overruled || (name == "file" && in_name && columns.has_bids_name())) continue;
    add(name.empty() ? "unnamed" : (is_known_name(name) ? "source_" : "") + name, place, in_name);
  }
}

std::string OtherColumns::pack(const Columns& columns, Cells row) {
  std::string packed;
  for (Seen& seen : seen_) {
    std::string_view cell = columns.at(row, seen.place);
    if (cell == "n/a" || cell == "NA") cell = {};  // But "None" may be a condition.
    if (seen.place && !seen.first) seen.first = cell;
    seen.varies |= seen.place && seen.first != cell;
    packed.append(cell) += separator;
  }
  return packed;
}

std::vector<OtherColumn> OtherColumns::all() const {
  std::vector<OtherColumn> columns;
  for (std::size_t i = 0; i < seen_.size(); ++i) {
    if (seen_[i].varies || !seen_[i].incidental) columns.push_back({names_.all()[i], i});
  }
  return columns;
}

std::string_view unpack(std::string_view packed, const OtherColumn& column) {
  for (std::size_t i = 0; i < column.place && !packed.empty(); ++i)
    packed.remove_prefix(packed.find(separator) + 1);
  return packed.substr(0, packed.find(separator));
}

}  // namespace proust
