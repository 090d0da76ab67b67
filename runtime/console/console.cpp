#include "runtime/console/console.hpp"

#include <imgui.h>

#include "runtime/console/backend.hpp"
#include "runtime/console/child.hpp"
#include "runtime/console/comparison_view.hpp"
#include "runtime/console/widgets.hpp"

namespace proust {

void open_console() {
  Backend backend;
  std::string study = "study.db";
  std::string scenario = "returns";
  std::string participant;
  std::string messages;
  std::optional<Child> session;
  ComparisonView comparison;

  const auto contents = [&] {
    widgets::field("Study file", "", study);
    widgets::field("Scenario", "A shipped name or a TOML file", scenario);
    widgets::field("Participant ID", "", participant);
    if (widgets::button("Run", !session && !participant.empty())) {
      session.emplace(std::vector<std::string>{"run", "--participant=" + participant,
                                               "--db=" + study, "--", scenario});
    }
    widgets::text(messages, widgets::Tone::Warning);
    comparison.draw_person();
  };
  while (backend.frame(contents)) {
    if (session && session->status()) {
      messages = session->messages();
      if (session->status() == 0) comparison.show(study, participant, SessionKind::Participant);
      session.reset();
    }
    backend.set_hidden(session.has_value());
  }
}

}  // namespace proust
