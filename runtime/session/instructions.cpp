#include "runtime/session/instructions.hpp"

#include <fmt/format.h>

namespace proust {
namespace {

std::string key_words(const std::string& key) {
  const bool is_arrow = key == "Left" || key == "Right" || key == "Up" || key == "Down";
  return is_arrow ? key + " arrow" : key + " key";
}

std::string machines_page(const Scenario& scenario) {
  return fmt::format(
      "Welcome!\n\nIn each round you choose one of {} slot machines, by pressing the key shown "
      "under it. The machine then pays you points, or takes some away. Try to collect as many "
      "points as you can.\n\nSome machines pay better than others{}.",
      scenario.arms == 2 ? "two" : "several",
      scenario.rewards.drift > 0 ? ", and what each pays changes slowly as you play" : "");
}

constexpr const char* places_page =
    "The picture above the machines shows where you are.\n\nEach picture marks a place, and the "
    "machines at each place have their own payoffs. A machine that is good in one place may be bad "
    "in another.\n\nYou will come back to places that you have seen before, so it helps to "
    "remember what happened there.";

std::string memory_page(const Scenario& scenario, const Controls& controls, bool probes) {
  std::string text;
  if (scenario.pictures.tickets) {
    text = "Each time you play, the machine also prints a ticket with a new picture on it.";
    if (probes) text += " Look at it well: your memory for the tickets will be tested.\n\n";
  } else {
    text = "Your memory for the pictures will be tested.\n\n";
  }
  if (!probes) return text;
  return text + fmt::format(
                    "Now and then you will see one picture on its own. Press the {} if you have "
                    "seen it before in this game, and the {} if it is new.",
                    key_words(controls.old_key), key_words(controls.new_key));
}

}  // namespace

std::vector<Page> instruction_pages(const Scenario& scenario, const Controls& controls) {
  std::vector<Page> pages;
  const auto add = [&](const std::string& text) { pages.push_back({text, scenario.text.next}); };
  if (scenario.text.instructions) {
    for (const std::string& text : *scenario.text.instructions) add(text);
    return pages;
  }

  add(machines_page(scenario));
  pages.back().example = Machines{.keys = controls.machine_keys};
  if (scenario.pictures.cues && !scenario.world.fixed) add(places_page);
  const bool probes = scenario.probes.count.value_or(std::ssize(scenario.probes.list)) > 0;
  if (scenario.pictures.tickets || probes) add(memory_page(scenario, controls, probes));
  const double limit = scenario.timing.answer.count();
  add(fmt::format(
      "You have {:g} second{} for each answer. If you are too slow, the round pays nothing.\n\n"
      "There are {} rounds. Put your fingers on the keys, and begin when you are ready.",
      limit, limit == 1 ? "" : "s", scenario.trials));
  return pages;
}

}  // namespace proust
