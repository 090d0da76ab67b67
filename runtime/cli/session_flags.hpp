// Flags of the commands that open the participant's window.
#pragma once

#include "runtime/actions/run.hpp"
#include "runtime/cli/command.hpp"
#include "runtime/window/window.hpp"

namespace proust {

/// Also sends the session's warnings to stderr.
void add_session_flags(Arguments& arguments, RunOptions& options);
void add_window_flags(Arguments& arguments, WindowOptions& window);

}  // namespace proust
