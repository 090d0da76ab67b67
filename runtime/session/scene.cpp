#include "runtime/session/scene.hpp"

namespace proust {

const char* name_of(Moment moment) {
  // clang-format off
  switch (moment) {
    case Moment::Page: return "page";
    case Moment::Question: return "question";
    case Moment::Pause: return "pause";
    case Moment::Blank: return "blank";
    case Moment::Cue: return "cue";
    case Moment::Choice: return "choice";
    case Moment::Highlight: return "highlight";
    case Moment::Outcome: return "outcome";
    case Moment::Missed: return "missed";
    case Moment::Probe: return "probe";
    case Moment::Answer: return "answer";
    case Moment::Confidence: return "confidence";
  }
  // clang-format on
  return "";
}

}  // namespace proust
