// The stage that plays the game:
//
//     blank -> machines -> highlight -> outcome          blank -> probe -> highlight
//                       -> missed                                       -> missed
#pragma once

#include "runtime/session/controls.hpp"
#include "runtime/session/stage.hpp"
#include "tasks/game.hpp"
#include "tasks/scenario.hpp"

namespace proust {

class Trials : public Stage {
 public:
  /// Plays `game` on from where it stands. The scenario and the game must outlive the stage.
  Trials(const Scenario& scenario, Controls controls, Game& game);

  std::optional<Screen> next(const Reply& reply, std::vector<Entry>& entries) override;
  void shown(Seconds onset, std::vector<Entry>& entries) override;
  void abandon(std::vector<Entry>& entries) override;

 private:
  enum class Phase { Start, Blank, Question, Highlight, Result };

  std::optional<Screen> begin(std::vector<Entry>& entries);
  Screen ask();
  Screen take_response(const Reply& reply, std::vector<Entry>& entries);
  Screen pay();
  void store(std::vector<Entry>& entries);
  Screen screen(Phase phase, Content content, Seconds duration);
  std::optional<ShownPicture> picture(std::optional<Picture> picture, Look look = {}) const;

  const Scenario& scenario_;
  Controls controls_;
  Game& game_;

  Phase phase_ = Phase::Start;
  Content question_;
  Reply response_;
  std::optional<Step> finished_;      ///< Played, and to be stored once its result is seen.
  std::optional<Step> if_abandoned_;  ///< While a step is open: what stopping would make of it.
};

/// What becomes of the game's next step if the session is cut off after showing it.
Step interrupt(Game& game);

}  // namespace proust
