// Runs programs as a user would, with no shell between:
//
//     const Outcome outcome = run_proust({"fit", "study.db", "--json"}, folder.path());
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/temporary_folder.hpp"

namespace proust::test {

struct Outcome {
  int status = 0;  ///< The exit code, or 128 plus the signal that ended it.
  std::string out;
  std::string err;
};

/// A running program, found on the PATH. It is killed if the test does not wait for it.
/// To change its environment, start the command with {"env", "NAME=value"}.
class Process {
 public:
  explicit Process(std::vector<std::string> command, const std::filesystem::path& folder = ".") {
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams_ / "out").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams_ / "err").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    pid_t id = 0;
    const int error = posix_spawnp(&id, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::runtime_error("Cannot start " + command[0]);
    id_ = id;
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    signal(SIGKILL);
    if (id_) waitpid(*id_, nullptr, 0);
  }

  void signal(int number) const {
    if (id_) kill(*id_, number);
  }
  /// What it has written so far.
  std::string out() const { return read_file(streams_ / "out"); }
  std::string err() const { return read_file(streams_ / "err"); }

  Outcome wait() {
    int status = 0;
    waitpid(id_.value(), &status, 0);
    id_.reset();
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
  }

 private:
  TemporaryFolder streams_;
  std::optional<pid_t> id_;
};

inline Outcome run_proust(std::vector<std::string> arguments,
                          const std::filesystem::path& folder = ".") {
  arguments.insert(arguments.begin(), PROUST_PROGRAM);
  return Process(std::move(arguments), folder).wait();
}

}  // namespace proust::test
