#include "analysis/memory/input/pomdp_words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include "tasks/input_error.hpp"

namespace proust::memory {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view no_break_space = "\xC2\xA0";

bool is_in_word(char letter) {
  return letter > ' ' && letter <= '~' && letter != ':' && letter != '*' && letter != '#';
}

}  // namespace

PomdpWords::PomdpWords(std::string_view text, std::string_view name) : rest_(text), name_(name) {
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  take();
}

void PomdpWords::skip_space() {
  while (!rest_.empty()) {
    std::size_t length = 1;
    if (rest_[0] == '#') {
      length = std::min(rest_.find_first_of("\r\n"), rest_.size());
    } else if (rest_[0] == '\n' || rest_[0] == '\r') {
      if (rest_.starts_with("\r\n")) length = 2;
      ++line_;
    } else if (rest_.starts_with(no_break_space)) {
      length = no_break_space.size();
    } else if (rest_[0] != ' ' && rest_[0] != '\t' && rest_[0] != '\f') {
      return;
    }
    rest_.remove_prefix(length);
  }
}

std::string_view PomdpWords::take() {
  const std::string_view taken = word_;
  const int last_line = line_;
  skip_space();
  std::size_t length = std::ranges::find_if_not(rest_, is_in_word) - rest_.begin();
  if (rest_.empty()) {
    line_ = last_line;
  } else if (rest_[0] == ':' || rest_[0] == '*') {
    length = 1;
  } else if (length == 0) {
    fail(line_, fmt::format("the byte {:#04x} is not plain text. Outside comments, use only ASCII "
                            "letters, digits and signs, and save the file as UTF-8.",
                            static_cast<unsigned char>(rest_[0])));
  }
  word_ = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return taken;
}

bool PomdpWords::accept(std::string_view word) {
  if (word_ != word) return false;
  take();
  return true;
}

bool PomdpWords::at_statement() const {
  PomdpWords ahead = *this;
  if (ahead.take() == "start" && !ahead.accept("include")) ahead.accept("exclude");
  return word_.empty() || ahead.next() == ":";
}

std::optional<double> PomdpWords::number() const {
  const std::string_view digits = word_.substr(word_.starts_with('+') ? 1 : 0);
  const char* first = std::to_address(digits.begin());
  const char* last = first + digits.size();
  double value = 0;
  const auto [end, error] = std::from_chars(first, last, value);
  if (error != std::errc{} || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

void PomdpWords::fail(int line, std::string_view reason) const {
  throw InputError("{}, line {}: {}", name_, line, reason);
}

void PomdpWords::expected(std::string_view what) const {
  if (word_.empty()) fail(line_, fmt::format("expected {}, but the file ends", what));
  fail(line_, fmt::format("expected {}, but found `{}`", what, word_.substr(0, 60)));
}

}  // namespace proust::memory
