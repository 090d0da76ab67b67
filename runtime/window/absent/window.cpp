#include "runtime/window/window.hpp"

#include "tasks/input_error.hpp"

namespace proust {

std::unique_ptr<Apparatus> make_window(const WindowOptions& /*options*/) {
  throw InputError("This build has no window. To run people, build with -DPROUST_WINDOW=ON.");
}

bool has_display() { return false; }

}  // namespace proust
