// The sessions of a study: what each was planned to be, and what happened in it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/session/entries.hpp"
#include "runtime/store/study.hpp"
#include "tasks/scenario.hpp"
#include "tasks/schedule.hpp"

namespace proust {

using SessionId = std::int64_t;

/// Analyses never mix kinds.
enum class SessionKind { Participant, Pilot, Simulated };
inline constexpr std::array<std::string_view, 3> session_kinds{"participant", "pilot", "simulated"};
inline std::string_view name_of(SessionKind kind) { return session_kinds[static_cast<int>(kind)]; }

/// All that is fixed before the first trial.
struct SessionPlan {
  std::string subject;
  int number = 1;  ///< From next_session_number.
  SessionKind kind = SessionKind::Participant;
  ScenarioSource scenario;
  Seeds seeds;
  Schedule schedule;
  double speed = 1;
  std::optional<std::string> player;  ///< JSON: a simulated player's model and parameters.
};

/// One line of a list of sessions.
struct SessionSummary {
  SessionId id = 0;
  std::string subject;
  int number = 1;
  SessionKind kind = SessionKind::Participant;
  ScenarioSource scenario;
  std::string started;  ///< UTC, ISO 8601.
  bool completed = false;
  int begun = 0;    ///< The last step that may have been seen.
  int steps = 0;    ///< Those stored.
  int choices = 0;  ///< Those answered.
  std::optional<std::int64_t> score;
};

/// 1 for a new subject, so that running someone again never touches their earlier sessions.
int next_session_number(const Study& study, const std::string& subject, SessionKind kind);

SessionId add_session(Study& study, const SessionPlan& plan);

/// Stores the entries in one transaction. `schedule` is the session's.
void add_entries(Study& study, SessionId session, const Schedule& schedule,
                 std::span<const Entry> entries);

/// A whole session that a model played.
SessionId add_played_session(Study& study, const SessionPlan& plan,
                             std::span<const Record> records);

/// Oldest first.
std::vector<SessionSummary> list_sessions(const Study& study);

SessionPlan read_plan(const Study& study, SessionId session);

}  // namespace proust
