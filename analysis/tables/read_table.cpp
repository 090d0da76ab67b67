#include "analysis/tables/read_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/tables/csv.hpp"
#include "tasks/input_error.hpp"

namespace proust {

TableBuilder::TableBuilder(TableOptions options) : options_(std::move(options)) {
  if (options_.kind && std::ranges::count(session_kinds, *options_.kind) == 0) {
    throw InputError("--kind is '{}', but must be one of: {}.", *options_.kind,
                     fmt::join(session_kinds, ", "));
  }
  if (const auto scale = options_.reward_scale; scale && !(*scale > 0 && std::isfinite(*scale))) {
    throw InputError("--reward-scale is {}, but must be a number above 0.", *scale);
  }
}

void TableBuilder::start(std::string file, std::string label, Cells header, char delimiter) {
  if (reader_) reader_->finish();
  files_.push_back(file);
  reader_.emplace(std::move(file), std::move(label), header, delimiter, options_);
}

void TableBuilder::add(Cells cells, std::size_t line) {
  const TableRow* row = reader_->read(cells, line);
  if (!row) {
    ++rows_left_out_;
    return;
  }
  if (++rows_ > max_table_rows) {
    throw InputError("{}: the input has more than {} rows, the limit. Split it by subject.",
                     reader_->place(), max_table_rows);
  }
  drafts_[row->kind].add(*row, static_cast<int>(files_.size()), *reader_, options_);
}

void TableBuilder::add_csv(const std::filesystem::path& path, const std::string& label) {
  read_csv(path, {.header = [&](Cells names,
                                char delimiter) { start(path.string(), label, names, delimiter); },
                  .row = [&](Cells cells, std::size_t line) { add(cells, line); }});
}

std::size_t TableBuilder::chosen_kind() const {
  std::vector<std::string_view> present;
  for (std::size_t kind = 0; kind < drafts_.size(); ++kind) {
    if (drafts_[kind].subjects() == 0) continue;
    if (!options_.kind || *options_.kind == session_kinds[kind]) return kind;
    present.push_back(session_kinds[kind]);
  }
  const std::string input = files_.size() == 1 ? files_.front() : "The input";
  if (!present.empty()) {
    throw InputError("{} has no {} sessions. Give --kind {}.", input, *options_.kind,
                     fmt::join(present, " or "));
  }
  throw InputError("{} has no trials{}.", input, rows_left_out_ > 0 ? " that match --where" : "");
}

LoadedTable TableBuilder::finish() && {
  if (reader_) reader_->finish();
  const std::size_t chosen = chosen_kind();
  LoadedTable loaded = std::move(drafts_[chosen]).finish(options_);
  loaded.kind = session_kinds[chosen];
  for (std::size_t kind = 0; kind < drafts_.size(); ++kind) {
    if (kind == chosen || drafts_[kind].subjects() == 0) continue;
    loaded.notes.push_back(
        fmt::format("Left out the {0} sessions of {1}; --kind {0} analyses them.",
                    session_kinds[kind], counted(drafts_[kind].subjects(), "subject")));
  }
  if (rows_left_out_ > 0) {
    loaded.notes.push_back(fmt::format("Left out {} by --where.", counted(rows_left_out_, "row")));
  }
  return loaded;
}

std::vector<std::string> file_labels(const std::vector<std::filesystem::path>& paths) {
  std::map<std::filesystem::path, int> uses;
  for (const auto& path : paths) ++uses[path.stem()];
  std::vector<std::string> labels;
  labels.reserve(paths.size());
  for (const auto& path : paths)
    labels.push_back((uses[path.stem()] > 1 ? path : path.stem()).string());
  return labels;
}

LoadedTable read_table(const std::vector<std::filesystem::path>& paths,
                       const TableOptions& options) {
  TableBuilder builder(options);
  const std::vector<std::string> labels = file_labels(paths);
  for (std::size_t i = 0; i < paths.size(); ++i) builder.add_csv(paths[i], labels[i]);
  return std::move(builder).finish();
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace proust
