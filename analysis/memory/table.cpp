#include "analysis/memory/table.hpp"

#include <bit>
#include <boost/container/small_vector.hpp>
#include <deque>
#include <mutex>

#include "analysis/fit/workers.hpp"
#include "analysis/memory/limits.hpp"

namespace proust::memory {
namespace {

/// A set of traces.
class Traces {
 public:
  void add(TraceId trace) {
    grow(trace / 64 + 1);
    words_[trace / 64] |= std::uint64_t{1} << (trace % 64);
  }
  /// Adds those of `from` that are in `mask`. Returns whether any was new.
  bool add(const Traces& from, const Traces& mask) {
    const std::size_t size = std::min(from.words_.size(), mask.words_.size());
    grow(size);
    std::uint64_t news = 0;
    for (std::size_t i = 0; i < size; ++i) {
      news |= from.words_[i] & mask.words_[i] & ~words_[i];
      words_[i] |= from.words_[i] & mask.words_[i];
    }
    return news != 0;
  }
  bool has(TraceId trace) const { return (word(trace / 64) >> (trace % 64) & 1U) != 0; }
  std::size_t words() const { return words_.size(); }
  int count() const {
    int sum = 0;
    for (const std::uint64_t bits : words_) sum += std::popcount(bits);
    return sum;
  }
  void each(const auto& take, const Traces& except = {}) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t bits = words_[i] & ~except.word(i); bits != 0; bits &= bits - 1) {
        take(static_cast<TraceId>(64 * i) + std::countr_zero(bits));
      }
    }
  }

 private:
  std::uint64_t word(std::size_t index) const { return index < words_.size() ? words_[index] : 0; }
  void grow(std::size_t size) {
    if (words_.size() < size) words_.resize(size);
  }

  boost::container::small_vector<std::uint64_t, 4> words_;
};

/// Where the histories with one mind can be, and with which traces.
using Cloud = std::vector<std::pair<NodeId, Traces>>;
using Clouds = std::map<Mind, Cloud>;

/// Follows one guess through the stages.
class Sweep {
 public:
  Sweep(const Program& program, std::int64_t guess, std::atomic<double>& work)
      : program_(program),
        world_(program.world),
        agent_(program, guess),
        work_(work),
        at_(world_.size()),
        marks_(world_.size()) {}

  Clouds run() {
    for (const Branch& start : world_.starts()) touch(start.node).add(0);
    spread(std::nullopt, !program_.cues.empty());
    Clouds clouds{{Mind{}, harvest(std::nullopt)}};
    for (const Stage& stage : program_.stages) {
      clouds = stage.kind == Stage::Kind::Think ? think(stage, clouds) : move(stage, clouds);
      check_size(clouds.size(), max_rows, "policy-states");
    }
    spend(0, true);
    return clouds;
  }

  double situations = 0;

 private:
  enum class Mark : char { Untouched, Queued, Done };

  void spend(std::size_t work, bool now = false) {
    unreported_ += static_cast<double>(work);
    if (unreported_ > 1e5 || now)
      check_size(work_ += std::exchange(unreported_, 0), max_work, "steps of work");
  }

  Traces& touch(NodeId node) {
    if (marks_[node] == Mark::Untouched) touched_.push_back(node);
    if (marks_[node] != Mark::Queued) queue_.push_back(node);
    marks_[node] = Mark::Queued;
    return at_[node];
  }

  void step_from(NodeId node, const Traces& traces, bool traced) {
    const Observation from = world_[node].observation;
    for (; known_traces_ < agent_.count_traces(); ++known_traces_) {
      if (agent_.is_settled(known_traces_)) settled_.add(known_traces_);
    }
    const Traces none;
    const Traces& unchanged = traced && agent_.is_cue(from) ? none : settled_;
    for (const Branch& branch : world_.after(node)) {
      Traces& target = at_[branch.node];
      bool changed = target.add(traces, unchanged);
      traces.each(
          [&](TraceId trace) {
            const TraceId next = agent_.follow(trace, from, world_[branch.node].observation);
            changed = changed || !target.has(next);
            target.add(next);
            spend(8);
          },
          unchanged);
      if (changed) touch(branch.node);
      spend(1 + traces.words());
    }
    check_size(1.0 * agent_.count_traces() * world_.size(), 1e9, "bits of memory");
    check_size(agent_.count_traces(), max_rows, "different recollections");
  }

  /// Moves on from every node touched, until nothing is new. It stops at `until`.
  void spread(std::optional<Observation> until, bool traced) {
    for (; !queue_.empty(); queue_.pop_front()) {
      const NodeId node = queue_.front();
      marks_[node] = Mark::Done;
      if (world_[node].observation != until) step_from(node, Traces(at_[node]), traced);
    }
  }

  Cloud harvest(std::optional<Observation> only) {
    Cloud cloud;
    for (const NodeId node : std::exchange(touched_, {})) {
      marks_[node] = Mark::Untouched;
      Traces traces = std::exchange(at_[node], {});
      situations += traces.count();
      if (!only || world_[node].observation == only) cloud.emplace_back(node, std::move(traces));
    }
    queue_.clear();
    return cloud;
  }

  Clouds move(const Stage& stage, const Clouds& clouds) {
    std::optional<Observation> until;
    if (stage.kind == Stage::Kind::MoveUntil) until = stage.until;
    Clouds moved;
    std::size_t entries = 0;
    for (const auto& [mind, cloud] : clouds) {
      for (const auto& [node, traces] : cloud) step_from(node, traces, stage.needs_trace);
      if (until) spread(until, stage.needs_trace);
      Cloud reached = harvest(until);
      check_size(entries += reached.size(), max_entries, "entries");
      spend(50 + 8 * reached.size());
      if (!reached.empty()) moved[mind] = std::move(reached);
    }
    return moved;
  }

  /// The minds that thinking can lead to at these nodes of one observation, each with its traces.
  std::map<Mind, Traces> outcomes_at(const Stage& stage, const Mind& mind,
                                     const std::vector<const Cloud::value_type*>& places) {
    Traces present;
    for (const auto* place : places) present.add(place->second, place->second);
    std::map<Mind, Traces> outcomes;
    present.each([&](TraceId trace) {
      for (const auto& outcome :
           agent_.think(stage, mind, world_[places[0]->first].observation, trace)) {
        outcomes[&stage == &program_.stages.back() ? outcome.mind : outcome.mind.moved()].add(
            trace);
        spend(50);
      }
      spend(20);
    });
    return outcomes;
  }

  Clouds think(const Stage& stage, const Clouds& clouds) {
    const bool is_last = &stage == &program_.stages.back();
    Traces blank;
    blank.add(0);
    Clouds thought;
    std::size_t entries = 0;
    for (const auto& [mind, cloud] : clouds) {
      std::map<Observation, std::vector<const Cloud::value_type*>> groups;
      for (const auto& place : cloud) {
        const Observation seen = world_[place.first].observation;
        if (is_last && program_.query.observation.value_or(seen) != seen) continue;
        if (agent_.may_think(stage, mind, seen)) groups[seen].push_back(&place);
      }
      for (const auto& [seen, places] : groups) {
        for (const auto& [next, mask] : outcomes_at(stage, mind, places)) {
          Cloud& target = thought[next];
          for (const auto* place : places) {
            if (Traces kept; kept.add(place->second, mask)) {
              target.emplace_back(place->first, stage.needs_trace ? kept : blank);
              ++entries;
            }
          }
          spend(places.size() * (4 + mask.words()));
          check_size(entries, max_entries, "entries");
        }
      }
    }
    situations += static_cast<double>(entries);
    return thought;
  }

  const Program& program_;
  const World& world_;
  Agent agent_;
  std::atomic<double>& work_;
  double unreported_ = 0;
  Traces settled_;
  int known_traces_ = 0;
  std::vector<Traces> at_;  ///< Per node: what is being gathered.
  std::vector<Mark> marks_;
  std::vector<NodeId> touched_;
  std::deque<NodeId> queue_;
};

}  // namespace

Tabulated tabulate(const Program& program, int threads) {
  check_size(program.guesses() * (100 + 20.0 * program.world.size()), max_work, "steps of work");
  Tabulated result;
  std::atomic<double> work = 0;
  std::size_t entries = 0;
  std::mutex mutex;
  for_each_index(static_cast<int>(program.guesses()), threads, [&](int guess) {
    Sweep sweep(program, guess, work);
    const Clouds clouds = sweep.run();
    const std::scoped_lock lock(mutex);
    result.situations += sweep.situations;
    for (const auto& [mind, cloud] : clouds) {
      auto row = result.table.end();
      for (const auto& [node, traces] : cloud) {
        const auto [state, seen] = program.world[node];
        if (row == result.table.end() || row->first.observation != seen)
          row = result.table.try_emplace({seen, mind}).first;
        row->second.push_back(state);
      }
      check_size(entries += cloud.size(), max_entries, "entries");
      check_size(result.table.size(), max_rows, "policy-states");
    }
  });
  for (auto& [policy_state, states] : result.table) sort_uniquely(states);
  return result;
}

std::int64_t guess_that_gives(const Program& program, const PolicyState& policy_state,
                              StateId state) {
  std::atomic<double> work = 0;
  for (std::int64_t guess = 0;; ++guess) {
    Clouds clouds = Sweep(program, guess, work).run();
    for (const auto& [node, traces] : clouds[policy_state.mind]) {
      if (program.world[node].state == state &&
          program.world[node].observation == policy_state.observation)
        return guess;
    }
  }
}

}  // namespace proust::memory
