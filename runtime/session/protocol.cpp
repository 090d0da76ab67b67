#include "runtime/session/protocol.hpp"

#include <fmt/core.h>

#include <utility>

#include "runtime/session/instructions.hpp"
#include "runtime/session/trials.hpp"

namespace proust {
namespace {

class Reading : public Stage {
 public:
  explicit Reading(std::vector<Page> pages) : pages_(std::move(pages)) {}

  std::optional<Screen> next(const Reply& /*reply*/, std::vector<Entry>& /*entries*/) override {
    if (read_ == pages_.size()) return std::nullopt;
    return Screen{.content = pages_[read_++], .keys = {continue_key}};
  }

 private:
  std::vector<Page> pages_;
  std::size_t read_ = 0;
};

class Ending : public Stage {
 public:
  Ending(const Scenario& scenario, const Game& game) : scenario_(scenario), game_(game) {}

  std::optional<Screen> next(const Reply& reply, std::vector<Entry>& entries) override {
    if (reply.key) return std::nullopt;
    entries.emplace_back(Completed{});
    const Wording& text = scenario_.text;
    Notice notice{fmt::format("{}\n\n{} {}", text.end, text.score, game_.score()), text.next};
    return Screen{.content = std::move(notice), .keys = {continue_key}};
  }

 private:
  const Scenario& scenario_;
  const Game& game_;
};

}  // namespace

Protocol make_protocol(const Scenario& scenario, const Controls& controls, Game& game,
                       bool skip_intro) {
  Protocol stages;
  if (!skip_intro)
    stages.push_back(std::make_unique<Reading>(instruction_pages(scenario, controls)));
  stages.push_back(std::make_unique<Trials>(scenario, controls, game));
  stages.push_back(std::make_unique<Ending>(scenario, game));
  return stages;
}

}  // namespace proust
