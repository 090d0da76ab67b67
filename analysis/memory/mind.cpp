#include "analysis/memory/mind.hpp"

#include <fmt/format.h>

namespace proust::memory {

Item Mind::item(Source source, Observation current) const {
  switch (source) {
    case Source::Held:
      return slots.back();
    case Source::Associate:
      return {associate};
    case Source::Retrieved:
      return {retrieval.observation};
    case Source::RetrievedAndCue:
      return retrieval;
    default:
      return {current};
  }
}

std::string to_text(const Mind& mind, const Task& task) {
  std::vector<std::string> parts;
  const auto add = [&](const char* verb, const Item& item) {
    parts.push_back(fmt::format(
        "{} {}{}", verb, item.observation ? task.observations[*item.observation] : "nothing",
        item.cue ? fmt::format(" (cue {})", task.observations[*item.cue]) : ""));
  };
  for (const Item& slot : mind.slots) add("held", slot);
  if (mind.associate) add("associate", {mind.associate});
  if (mind.retrieval.cue) add("retrieved", mind.retrieval);
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace proust::memory
