#include "runtime/actions/custody.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/cli/commands.hpp"
#include "runtime/cli/session_flags.hpp"
#include "runtime/cli/session_json.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "tasks/input_error.hpp"

namespace proust {
namespace {

void call_backup(Arguments& arguments) {
  std::filesystem::path study;
  std::optional<std::filesystem::path> copy;
  arguments.required("STUDY", "", "The study's file", study);
  arguments.option("--out", "FILE", "The copy (default: beside the study, named for the time)",
                   copy);
  arguments.parse();
  fmt::print("Copied {} to {}.\n", study.string(), back_up(study, copy).string());
}

void call_merge(Arguments& arguments) {
  std::vector<std::filesystem::path> sources;
  std::filesystem::path target;
  std::vector<std::string> renames;
  MergeOptions options;
  bool json = false;
  arguments.required("STUDY", "", "The files to take sessions from; they are not changed", sources);
  arguments.required("--out", "FILE", "The study to add them to; it is created if need be", target);
  arguments.toggle("--renumber", "Sessions with the same ID and number are one person's",
                   options.renumber);
  arguments.option("--rename", "ID=NEW",
                   "Two people had this ID: the later file's gets the new one", renames);
  add_json(arguments, json);
  arguments.parse();
  for (const std::string& text : renames)
    options.renamed.insert(split_at('=', text, "--rename", "ID=NEW"));

  const MergeResult result = merge_studies(sources, target, options);
  std::ranges::for_each(result.warnings, print_warning);
  if (json) return print_json(result);
  fmt::print("Sessions in {}: {} added, {} brought up to date, {} already there, {} withdrawn.\n",
             target.string(), result.added, result.updated, result.duplicates, result.withdrawn);
}

void call_withdraw(Arguments& arguments) {
  std::filesystem::path study;
  std::string participant;
  bool sure = false;
  arguments.required("STUDY", "", "The study's file", study);
  arguments.required("--participant", "ID", "Whom to erase", participant);
  arguments.toggle("--yes", "Do not ask for confirmation", sure);
  arguments.parse();

  const std::size_t sessions = list_study(study, {participant}).lines.size();
  const std::string question =
      fmt::format("This erases {} session(s) of '{}' for good.", sessions, participant);
  if (!sure && ask_terminal(question + " Type yes to go on:") != "yes") {
    throw InputError("{} Nothing was erased. Add --yes to confirm.", question);
  }
  const Withdrawal result = withdraw(study, participant);
  std::ranges::for_each(result.warnings, print_warning);
  fmt::print(
      "Erased {} session(s) from {}. Backups, exports and other rooms' files still hold them.\n",
      result.sessions, study.string());
}

}  // namespace

Command backup_command() {
  return {"backup", "Copy a study safely, even while a session runs",
          "proust backup study.db --out copy.db", call_backup};
}

Command merge_command() {
  return {"merge", "Join the studies of several rooms, without duplicates",
          "proust merge room1.db room2.db --out study.db", call_merge};
}

Command withdraw_command() {
  return {"withdraw", "Erase one participant from a study",
          "proust withdraw study.db --participant p01", call_withdraw};
}

}  // namespace proust
