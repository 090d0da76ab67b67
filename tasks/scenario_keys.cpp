#include "tasks/scenario_keys.hpp"

namespace proust {
namespace {

constexpr Range<double> share{0, 1};
constexpr Range<double> size{0, 1000};
constexpr Range<double> weight{0, 1e9};
constexpr Range<double> how_many{0, 100'000};
constexpr Range<double> trial_number{1, 100'000};
constexpr Range<double> duration{0, 3600};

// clang-format off
std::vector<Key> task_keys(Scenario& s) {
  return {
    {"description", &s.description, "One line on what the scenario is for"},
    {"trials", &s.trials, "Choice trials in a session; probes come on top", trial_number},
    {"arms", &s.arms, "Slot machines to choose from", {2, 9}},
    {"seed", &s.seed, "The study's seed. With an ID and a session number it gives a participant's.", {0, 0x1p63}},
    {"same_world", &s.same_world, "Give everyone one path, one set of rewards and one plan of probes"},

    {"world.fixed", &s.world.fixed, "Stay at one location"},
    {"world.alpha", &s.world.alpha, "Pull to stay at the current location", weight},
    {"world.beta", &s.world.beta, "Pull to leave known routes and ask the oracle", weight},
    {"world.gamma", &s.world.gamma, "The oracle's pull to a new location", weight},

    {"rewards.centre", &s.rewards.centre, "What each mean drifts about, in units: random, waves, a number, or a number per arm", {-1000, 1000}},
    {"rewards.spread", &s.rewards.spread, "Standard deviation of random centres, in units", size},
    {"rewards.drift", &s.rewards.drift, "Standard deviation of a mean's step on each trial, in units", size},
    {"rewards.decay", &s.rewards.decay, "Share of a mean's distance from its centre that is kept on each trial", share},
    {"rewards.bounds", &s.rewards.bounds, "Lowest and highest mean, in units; they reflect it", {-1000, 1000}},
    {"rewards.payoff", &s.rewards.payoff, "gaussian (100 points to a unit) or bernoulli (the mean is the chance of a win)"},
    {"rewards.noise", &s.rewards.noise, "Standard deviation of a Gaussian payoff, in units", size},
    {"rewards.clip", &s.rewards.clip, "Lowest and highest Gaussian payoff, in points"},
    {"rewards.win", &s.rewards.win, "Points for a Bernoulli win, and so points to a unit", {1, 10'000}},
    {"rewards.loss", &s.rewards.loss, "Points for a Bernoulli loss; minus the win if not given", {-10'000, 10'000}},
    {"rewards.balanced", &s.rewards.balanced, "Shift all means by one amount, so that choosing at random earns zero"},
    {"rewards.endowment", &s.rewards.endowment, "The score before the first trial, in points"},

    {"pictures.cues", &s.pictures.cues, "Show the location's picture before each choice"},
    {"pictures.tickets", &s.pictures.tickets, "Show a fresh picture with each outcome"},
    {"pictures.look_drift", &s.pictures.look_drift, "Standard deviation of each trial's step in a cue's tint, tilt and grain; 0 for none", share},
    {"pictures.look_decay", &s.pictures.look_decay, "Share of a cue's changed look that is kept on each trial", share},

    {"probes.count", &s.probes.count, "Memory probes, lures included; 0 for none", how_many},
    {"probes.lures", &s.probes.lures, "How many of them show a new picture", how_many},
    {"probes.lags", &s.probes.lags, "Fewest and most trials back to an old probe's picture", trial_number},
    {"probes.gaps", &s.probes.gaps, "Fewest and most trials between probes; if not given, they spread over the session", how_many},
    {"probes.list", &s.probes.list, "In place of a count: each probe's next trial and target; a lure has no target", trial_number},
  };
}

std::vector<Key> protocol_keys(Scenario& s) {
  return {
    {"timing.answer", &s.timing.answer, "Seconds to answer a choice or a probe", {0.01, 3600}},
    {"timing.choice", &s.timing.choice, "Seconds for which the response is highlighted", duration},
    {"timing.outcome", &s.timing.outcome, "Seconds of points and ticket, or of the missed-trial notice", {0.01, 3600}},
    {"timing.blank", &s.timing.blank, "Seconds between trials", duration},

    {"exclude.max_misses", &s.exclude.max_misses, "Drop from analyses anyone who missed more than this share of choices", share},
    {"exclude.max_side_bias", &s.exclude.max_side_bias, "Drop anyone who chose one side more than this share of the time", share},
    {"exclude.min_probe_accuracy", &s.exclude.min_probe_accuracy, "Drop anyone who got less than this share of probes right", share},

    {"text.instructions", &s.text.instructions, "Pages of instructions; if not given, English ones that suit the scenario"},
    {"text.next", &s.text.next, "Under each page"},
    {"text.score", &s.text.score, "Beside the running score"},
    {"text.probe", &s.text.probe, "A probe's question"},
    {"text.old", &s.text.answer_old, "The answer for a picture seen before"},
    {"text.new", &s.text.answer_new, "The answer for a new picture"},
    {"text.missed", &s.text.missed, "The missed-trial notice"},
    {"text.end", &s.text.end, "The end screen"},
    {"text.stop", &s.text.stop, "Shown after Esc"},
    {"text.paused", &s.text.paused, "Shown after the window loses the keyboard"},
    {"text.trouble", &s.text.trouble, "Shown while trials cannot be saved"},
  };
}
// clang-format on

}  // namespace

std::vector<Key> keys_of(Scenario& scenario) {
  std::vector<Key> keys = task_keys(scenario);
  for (const Key& key : protocol_keys(scenario)) keys.push_back(key);
  return keys;
}

}  // namespace proust
