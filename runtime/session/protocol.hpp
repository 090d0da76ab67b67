#pragma once

#include "runtime/session/controls.hpp"
#include "runtime/session/stage.hpp"
#include "tasks/game.hpp"

namespace proust {

/// The stages that the scenario asks for. It and the game must outlive them.
Protocol make_protocol(const Scenario& scenario, const Controls& controls, Game& game,
                       bool skip_intro);

}  // namespace proust
