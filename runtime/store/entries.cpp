#include "runtime/store/sessions.hpp"
#include "runtime/store/statement.hpp"

namespace proust {
namespace {

using Text = std::optional<std::string>;

Text side_name(std::optional<int> side, int arms) {
  if (!side) return std::nullopt;
  if (arms > 2) return std::to_string(*side + 1);
  return *side == 0 ? "left" : "right";
}

Text answer_name(std::optional<Answer> answer) {
  if (!answer) return std::nullopt;
  return answer == Answer::Old ? "old" : "new";
}

/// One overload per kind of entry.
struct Inserter {
  Study& study;
  SessionId session;
  const Schedule& schedule;
  Statement insert_step{study, R"(
    INSERT INTO steps (session_id, step, choice_trial, probe, answer, cue, choice, reward, ticket, rt,
                       score, target, side, key, onset, interrupted, location, visit,
                       mean_1, mean_2, mean_3, mean_4, mean_5, mean_6, mean_7, mean_8, mean_9)
    VALUES (?, ?, ?, ?, ?, ?, ? + 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))"};

  Text name(std::optional<Picture> picture) const {
    return picture ? Text(schedule.pictures[*picture]) : std::nullopt;
  }

  void operator()(const Step& step) {
    const Record& record = step.record;
    const Trial& trial = record.trial;
    insert_step.with(session, record.step, record.choice_trial, name(trial.probe),
                     answer_name(trial.answer), name(trial.cue), trial.choice, trial.reward,
                     name(trial.ticket), trial.rt, record.score, record.target,
                     side_name(step.side, schedule.arms), step.key, step.onset, step.interrupted);
    if (!trial.probe) {
      const ScheduledTrial& scheduled = schedule.trials[record.choice_trial - 1];
      insert_step.add(scheduled.location);
      insert_step.add(scheduled.visit);
      for (const double mean : scheduled.means) insert_step.add(mean);
    }
    insert_step.run();
  }

  void operator()(const Begun& begun) {
    Statement(study, "UPDATE sessions SET begun = ? WHERE id = ?").with(begun.step, session).run();
  }

  void operator()(const Completed& /*unused*/) {
    Statement(study, "UPDATE sessions SET completed = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE id = ?")
        .with(session)
        .run();
  }
};

}  // namespace

void add_entries(Study& study, SessionId session, const Schedule& schedule,
                 std::span<const Entry> entries) {
  study.atomically([&] {
    Inserter inserter{study, session, schedule};
    for (const Entry& entry : entries) std::visit(inserter, entry);
  });
}

}  // namespace proust
