#include "runtime/actions/run.hpp"

#include <algorithm>

#include "runtime/session/protocol.hpp"
#include "runtime/session/session.hpp"
#include "runtime/store/writer.hpp"
#include "tasks/input_error.hpp"
#include "tasks/scenario_file.hpp"

namespace proust {

using namespace std::chrono_literals;

SessionSummary run_session(const RunOptions& options, Apparatus& apparatus) {
  if (options.participant.empty()) throw InputError("--participant is empty. Give an ID.");
  if (!(options.speed > 0)) throw InputError("--speed must be above 0");
  const Scenario scenario = load_scenario(options.scenario, options.sets);
  const bool pilot = options.pilot || options.speed != 1;
  SessionPlan plan{.subject = options.participant,
                   .kind = pilot ? SessionKind::Pilot : SessionKind::Participant,
                   .scenario = scenario.source,
                   .speed = options.speed};
  if (std::filesystem::exists(options.study)) {
    plan.number = next_session_number(Study::read(options.study), plan.subject, plan.kind);
  }
  const PictureSet pictures = default_pictures();
  plan.seeds = participant_seeds(scenario, plan.subject, plan.number);
  plan.schedule = make_schedule(scenario, plan.seeds, names_of(pictures));
  apparatus.prepare(scenario, pictures, plan.schedule.pictures);

  Study study = Study::write(options.study);
  const SessionId id = add_session(study, plan);
  {
    Inbox inbox;
    Writer writer(study, id, plan.schedule, inbox);
    apparatus.run(inbox, [&](Display& display) {
      const DisplayTiming timing = display.measure(20);
      for (const std::string& warning : timing.warnings) options.warn(warning);
      Game game(plan.schedule);
      Session session(make_protocol(scenario, controls_for(scenario), game, options.skip_intro),
                      scenario.text, {timing.period, options.speed});
      while (!session.over()) {
        display.draw(session.scene());
        display.swap();
        inbox.post({.kind = Event::Kind::Frame, .number = session.scene().serial});
        for (const Event& event : inbox.take()) session.handle(event);
        writer.add(session.take_entries());
      }
    });
    while (!writer.flush(5s)) options.warn("Still trying to save the last trials.");
  }
  const std::vector<SessionSummary> sessions = list_sessions(study);
  return *std::ranges::find(sessions, id, &SessionSummary::id);
}

}  // namespace proust
