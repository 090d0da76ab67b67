// The words of a .POMDP file. White space parts them, `:` and `*` are words of their own, and `#`
// starts a comment.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace proust::memory {

/// A place in the text. A copy can look ahead.
class PomdpWords {
 public:
  /// Both must outlive this. `name` is the file's.
  PomdpWords(std::string_view text, std::string_view name);

  /// The next word; empty at the end.
  std::string_view next() const { return word_; }
  int line() const { return line_; }
  std::string_view take();
  /// Takes the next word if it is this one.
  bool accept(std::string_view word);
  /// Whether the text ends here, or another statement such as `T:` begins.
  bool at_statement() const;
  /// The next word's value, if it is a finite number.
  std::optional<double> number() const;

  [[noreturn]] void fail(int line, std::string_view reason) const;
  /// Fails, saying what should have come next and what did.
  [[noreturn]] void expected(std::string_view what) const;

 private:
  void skip_space();

  std::string_view rest_;
  std::string_view name_;
  std::string_view word_;
  int line_ = 1;
};

}  // namespace proust::memory
