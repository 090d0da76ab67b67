#include "analysis/tables/row_reader.hpp"

#include <algorithm>
#include <cmath>

#include "tasks/input_error.hpp"

namespace proust {
namespace {

/// Another program's `kind` means something else, and its rows are participants'.
std::size_t kind_named(std::string_view name) {
  const auto* const kind = std::ranges::find(session_kinds, lower_case(name));
  return kind == session_kinds.end() ? 0 : kind - session_kinds.begin();
}

}  // namespace

MissingCodes::MissingCodes(const std::vector<std::string>& options) {
  for (std::string_view text : options) {
    std::optional<Column> column;
    if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
      column = column_named(text.substr(0, equals), "--missing");
      text.remove_prefix(equals + 1);
    }
    const auto number = parse_number(trimmed(text));
    codes.push_back({column, std::string(trimmed(text)), number});
    if (number && !column) numbers.push_back(*number);
  }
}

bool MissingCodes::match(Column column, std::string_view cell) const {
  return std::ranges::any_of(codes, [&](const Code& code) {
    // Nor is a number missing where it is a label: --missing 0 leaves session 0 and cue 0 alone.
    const bool response =
        column == Column::Choice || column == Column::Answer || column == Column::Rt;
    const bool picture =
        column == Column::Probe || column == Column::Cue || column == Column::Ticket;
    const bool applies = code.column ? code.column == column
                                     : !code.number || response || (picture && *code.number < 0);
    return applies &&
           (cell == code.text || (code.number && NumberReader().read(cell, 0) == code.number));
  });
}

RowReader::RowReader(std::string file, std::string label, Cells header, char delimiter,
                     const TableOptions& options)
    : file_(std::move(file)),
      columns_(file_, std::move(label), header, options),
      missing_(options.missing),
      numbers_(delimiter),
      rt_units_per_second_(Seconds(1) / options.rt_unit) {}

std::string RowReader::place() const { return fmt::format("{}, line {}", file_, line_); }

inline void RowReader::read_number(Column column, std::optional<double>& to) {
  to.reset();
  if (text(column).empty()) return;
  const std::optional<double> number = numbers_.read(text(column), line_);
  if (!number) refuse_number(column);
  to.emplace(*number);
}

void RowReader::refuse_number(Column column) const {
  const std::string_view name = column_names[place_of(column)];
  throw InputError(
      "{0}: {1} is '{2:.60}', which is not a number. Correct it or, if it marks a missing value, "
      "add --missing '{2:.60}'.",
      place(), name, text(column));
}

std::optional<Answer> RowReader::answer() const {
  const std::string_view cell = text(Column::Answer);
  if (cell.empty()) return std::nullopt;
  const std::string word = lower_case(cell);
  if (word == "old") return Answer::Old;
  if (word == "new") return Answer::New;
  throw InputError("{}: answer is '{:.60}'. A probe's answer is old, new or empty.", place(), cell);
}

/// PsychoPy writes [0.53] and ['left'] when it stores all keys, and [] for none.
std::string_view RowReader::only_item(Column column, std::string_view list) const {
  if (!list.ends_with(']') ||
      (column != Column::Choice && column != Column::Reward && column != Column::Rt))
    return list;
  std::string_view item = trimmed(list.substr(1, list.size() - 2));
  if (item.find(',') != std::string_view::npos) {
    throw InputError(
        "{0}: {1} is {2:.60}, a list of several. Keep the one that counted, or name a column that "
        "holds it with --column {1}=NAME.",
        place(), column_names[place_of(column)], list);
  }
  if (item.size() > 1 && item.front() == item.back() && (item[0] == '\'' || item[0] == '"'))
    item = item.substr(1, item.size() - 2);
  return item;
}

/// Instructions would otherwise count as missed trials, and their keys as arms.
void RowReader::check_is_trial(Cells cells) const {
  if (!columns_.cell(cells, Column::Reward).empty() || !text(Column::Probe).empty() ||
      columns_.cell(cells, Column::Choice) == "None")
    return;
  throw InputError(
      "{}: the row has no reward, so it may be instructions or another screen. Say which rows are "
      "trials, as in {}",
      place(), columns_.suggested_where());
}

void RowReader::check_is_no_summary(std::string_view cell) const {
  if (is_summary_label(cell))
    throw InputError("{}: '{}' looks like a summary, not a trial. Remove the row.", place(), cell);
}

const TableRow* RowReader::read(Cells cells, std::size_t line) {
  line_ = line;
  if (!columns_.passes_where(cells)) return nullptr;
  for (const Column column : columns_.present()) {
    std::string_view cell = columns_.cell(cells, column);
    if (cell.starts_with('[')) cell = only_item(column, cell);
    const bool missing =
        is_missing(cell) || (!missing_.codes.empty() && missing_.match(column, cell));
    texts_[place_of(column)] = missing ? std::string_view() : cell;
  }
  if (!columns_.suggested_where().empty()) check_is_trial(cells);
  TableRow& row = row_;
  row.subject = columns_.cell(cells, Column::Subject);  // NA may be someone's initials.
  row.session = text(Column::Session);
  row.label = text(Column::Trial);
  row.level = columns_.level(cells);
  row.side = text(Column::Side);
  row.probe = text(Column::Probe);
  row.cue = text(Column::Cue);
  row.choice = text(Column::Choice);
  row.ticket = text(Column::Ticket);
  row.block = columns_.block(cells);
  read_number(Column::Reward, row.reward);
  read_number(Column::RewardScale, row.reward_scale);
  read_number(Column::Arms, row.arms);
  if (row.subject.empty()) {
    throw InputError("{}: subject is empty. Give every row its subject, or remove the row.",
                     place());
  }
  row.order.reset();
  if (const auto order = parse_number(row.label)) row.order.emplace(*order);
  if (!row.order && !row.label.empty()) check_is_no_summary(row.label);
  if (row.choice.empty() && row.reward && trimmed(cells.front()) != row.subject)
    check_is_no_summary(cells.front());
  row.answer = row.probe.empty() ? std::nullopt : answer();
  std::optional<double> rt;
  read_number(Column::Rt, rt);
  row.rt.reset();
  if (rt && *rt >= 0) row.rt = Seconds(*rt / rt_units_per_second_);
  row.kind = text(Column::Kind).empty() ? 0 : kind_named(text(Column::Kind));

  if (!row.choice.empty() && (row.choice[0] < '0' || row.choice[0] > '9') &&
      NumberReader().read(row.choice, line).value_or(0) < 0) {
    throw InputError(
        "{0}: choice is {1}. If that marks a missed trial, add --missing {1}; if it is an arm, "
        "give it a label that is not a negative number.",
        place(), row.choice);
  }
  if (row.reward_scale && *row.reward_scale <= 0) {
    throw InputError("{}: reward_scale is {}, but must be above 0.", place(), *row.reward_scale);
  }
  if (row.arms &&
      (*row.arms < 2 || *row.arms > max_table_arms || *row.arms != std::floor(*row.arms))) {
    throw InputError(
        "{}: arms is {}, but must count the arms, from 2 to {}. To ignore the column, add --column "
        "arms=",
        place(), *row.arms, max_table_arms);
  }
  return &row;
}

}  // namespace proust
