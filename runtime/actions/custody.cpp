#include "runtime/actions/custody.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "runtime/actions/participant_id.hpp"
#include "runtime/actions/preflight.hpp"
#include "runtime/store/history.hpp"
#include "runtime/store/session_lock.hpp"
#include "runtime/store/transfer.hpp"
#include "tasks/input_error.hpp"

namespace proust {
namespace {

namespace fs = std::filesystem;

/// One overall result, built up a source at a time within the target's transaction.
struct Merger {
  Study& target;
  const fs::path& target_path;
  const MergeOptions& options;
  std::set<std::string> withdrawn;
  MergeResult result;

  void erase_withdrawn() {
    for (const std::string& uid : withdrawn) add_withdrawn_uid(target, uid);
    for (const SessionSummary& session : list_sessions(target)) {
      if (!withdrawn.contains(session.uid)) continue;
      const SessionLock lock(target_path, session.id);
      delete_session(target, session.id);
      ++result.withdrawn;
    }
  }

  void take(const Study& source, const fs::path& path) {
    std::vector<SessionSummary> present = list_sessions(target);
    std::set<std::string> clashes;
    for (const SessionSummary& session : present) clashes.insert(session.subject);
    for (SessionSummary& session : list_sessions(source)) {
      const auto twin = std::ranges::find(present, session.uid, &SessionSummary::uid);
      if (withdrawn.contains(session.uid)) {
        ++result.withdrawn;
      } else if (twin != present.end()) {
        reconcile(source, path, session, *twin);
      } else {
        if (options.renamed.contains(session.subject) && clashes.contains(session.subject)) {
          session.subject = clean_id(options.renamed.at(session.subject));
        }
        session.number = free_number(path, session, present);
        copy_session(source, session, target);
        ++result.added;
        for (const std::string& other : look_alikes(session.subject, present)) {
          result.warnings.push_back(look_alike_warning(session.subject, other, "people"));
        }
        present.push_back(session);
      }
    }
  }

  void reconcile(const Study& source, const fs::path& path, const SessionSummary& session,
                 const SessionSummary& twin) {
    const Kinship kinship = compare_copies(source, session.id, target, twin.id);
    if (kinship == Kinship::Diverged) {
      throw InputError(
          "Session {} of {} went on differently in {} and in another of the files, so "
          "one would be lost. Nothing was merged. Withdraw them from a copy of one file.",
          session.number, session.subject, path.string());
    }
    if (kinship == Kinship::FirstIsAhead) {
      const SessionLock lock(target_path, twin.id);
      replace_session(source, session.id, target, twin);
      ++result.updated;
    } else {
      ++result.duplicates;
    }
    copy_notes(source, session.id, target, twin.id);
  }

  int free_number(const fs::path& path, const SessionSummary& session,
                  const std::vector<SessionSummary>& present) {
    std::set<int> taken;
    for (const SessionSummary& other : present) {
      if (other.subject == session.subject && other.kind == session.kind)
        taken.insert(other.number);
    }
    if (!taken.contains(session.number)) return session.number;
    if (!options.renumber) {
      throw InputError(
          "{} and another of the files each have their own {} session {} of '{}'. Nothing "
          "was merged. If that is one person, add --renumber. If it is two, add --rename "
          "{}=NEW_ID.",
          path.string(), name_of(session.kind), session.number, session.subject, session.subject);
    }
    const int number = *taken.rbegin() + 1;
    result.warnings.push_back(fmt::format("Session {} of {} in {} is now session {}.",
                                          session.number, session.subject, path.string(), number));
    return number;
  }
};

}  // namespace

fs::path back_up(const fs::path& path, const std::optional<fs::path>& copy) {
  const Study study = Study::read(path);
  fs::path file = copy.value_or(fs::path(path).replace_extension().concat(
      fmt::format("-{:%Y%m%d-%H%M%S}.db", fmt::localtime(std::time(nullptr)))));
  if (fs::exists(file)) {
    throw InputError("{} exists, and a backup never replaces a file. Choose another name.",
                     file.string());
  }
  check_disk(file);
  copy_study(study, file);
  return file;
}

MergeResult merge_studies(const std::vector<fs::path>& sources, const fs::path& target_path,
                          const MergeOptions& options) {
  std::set<std::string> withdrawn;
  for (const fs::path& source : sources) withdrawn.merge(withdrawn_uids(Study::read(source)));
  const bool is_new = !fs::exists(target_path);
  try {
    Study target = Study::write(target_path);
    withdrawn.merge(withdrawn_uids(target));
    Merger merger{target, target_path, options, withdrawn};
    target.atomically([&] {
      merger.erase_withdrawn();
      for (const fs::path& path : sources) {
        if (fs::equivalent(path, target_path)) continue;
        const Study source = Study::read(path);
        source.at_one_moment([&] { merger.take(source, path); });
      }
    });
    if (merger.result.withdrawn > 0) scrub(target);
    return merger.result;
  } catch (const InputError&) {
    if (is_new) fs::remove(target_path);
    throw;
  }
}

Withdrawal withdraw(const fs::path& path, const std::string& participant) {
  const std::string id = clean_id(participant);
  find_sessions(list_sessions(Study::read(path)), {id});  // It refuses an unknown ID.
  Study study = Study::write(path);
  Withdrawal result;
  scrub(study);  // If a reader would block the scrubbing, that shows before anything is deleted.
  study.atomically([&] {
    for (const SessionSummary& session : find_sessions(list_sessions(study), {id})) {
      const SessionLock lock(path, session.id);
      delete_session(study, session.id);
      add_withdrawn_uid(study, session.uid);
      ++result.sessions;
    }
  });
  scrub(study);

  const std::vector<SessionSummary> others = list_sessions(study);
  for (const std::string& other : look_alikes(id, others)) {
    result.warnings.push_back(fmt::format("'{}' has nearly the same ID, and was kept.", other));
  }
  for (const SessionSummary& session : others) {
    for (const Note& note : read_notes(study, session.id)) {
      if (!note.by_operator || note.text.find(id) == std::string::npos) continue;
      result.warnings.push_back(
          fmt::format("A note on session {} of {} contains '{}', and was kept.", session.number,
                      session.subject, id));
    }
  }
  return result;
}

}  // namespace proust
