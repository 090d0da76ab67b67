#include "runtime/window/window.hpp"

#include "tasks/input_error.hpp"

namespace proust {
namespace {

class NoWindow : public Apparatus {
 public:
  bool is_available() override { return false; }
  void prepare(const Scenario& /*scenario*/, const PictureSet& /*pictures*/,
               std::span<const std::string> /*names*/) override {
    refuse();
  }
  void run(Inbox& /*inbox*/, const std::function<void(Display&)>& /*show*/) override { refuse(); }

 private:
  static void refuse() {
    throw InputError("This build has no window. To run people, build with -DPROUST_WINDOW=ON.");
  }
};

}  // namespace

std::unique_ptr<Apparatus> make_window(const WindowOptions& /*options*/) {
  return std::make_unique<NoWindow>();
}

}  // namespace proust
