// Fuzzes the .POMDP reader: any text must give an InputError, or a task that keeps Task's promises.
// It needs clang and its sanitizer libraries. From the project's root, with examples in CORPUS:
//
//     clang++ -std=c++20 -O1 -g -I. -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
//         tests/bench/fuzz_pomdp.cpp analysis/memory/input/{pomdp_*,chances,names}.cpp
//         tasks/input_error.cpp -lfmt -o fuzz_pomdp
//     ./fuzz_pomdp -max_total_time=600 CORPUS
#include <cstdint>
#include <cstdlib>

#include "analysis/memory/input/pomdp.hpp"
#include "tasks/input_error.hpp"
#include "tests/analysis/memory/input/well_formed.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(bytes), size);
  try {
    if (!is_well_formed(proust::memory::parse_pomdp(text, "fuzz"))) std::abort();
  } catch (const proust::InputError& error) {
    if (!std::string_view(error.what()).starts_with("fuzz, line ")) std::abort();
  }
  return 0;
}
