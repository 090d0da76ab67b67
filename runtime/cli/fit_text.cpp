#include "runtime/cli/fit_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/plot/text_table.hpp"
#include "analysis/tables/read_table.hpp"
#include "runtime/actions/input_text.hpp"
#include "runtime/cli/input_flags.hpp"

namespace proust {
namespace {

/// Two decimals, or more where two would show a rate near its bound as 0 or 1.
std::string estimate(double value) {
  if (value >= 0.995 && value < 0.9995) return fixed(value, 3);
  return std::abs(value) < 0.01 && value != 0 ? fmt::format("{:.2g}", value) : fixed(value, 2);
}

std::string estimates(const Fit& fit, bool with_errors) {
  std::vector<std::string> parts;
  for (const std::string& name : fit.free_parameters) {
    parts.push_back(fmt::format("{} {}", name, estimate(fit.parameters.at(name))));
    if (with_errors && fit.standard_errors.contains(name))
      parts.back() += fmt::format(" ({})", estimate(fit.standard_errors.at(name)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string label_of(const FitResult& result, std::size_t subject) {
  return subject_label(result.rankings[subject].subject, result.input.details[subject].level);
}

void print_subject(const FitResult& result, std::size_t subject) {
  const Ranking& ranking = result.rankings[subject];
  const bool integrated = !result.hierarchical.empty();
  TextTable table({"model", ">log lik", ">AIC", ">BIC", ">log evidence", ">log BF", ">held out",
                   "parameters (standard error)"});
  std::string remarks;
  for (const std::size_t i : ranking.order) {
    const auto& [fit, log_evidence, log_bayes_factor] = ranking.entries[i];
    if (fit.status != FitStatus::Converged)
      remarks +=
          fmt::format("  {} ({}): {}\n", fit.model, status_name(fit.status), printable(fit.reason));
    if (!fit.usable()) continue;
    table.add({fit.model, fixed(fit.log_likelihood, 2), integrated ? "" : fixed(fit.aic, 1),
               integrated ? "" : fixed(fit.bic, 1), integrated ? fixed(log_evidence, 1) : "",
               ranking.margin ? fixed(log_bayes_factor, 1) : "",
               fit.held_out ? fixed(fit.held_out->log_likelihood, 2) : "", estimates(fit, true)});
  }
  const Fit& first = ranking.entries[ranking.order.front()].fit;
  fmt::print("\nSubject {}: {}{}\n{}{}  {}\n", label_of(result, subject),
             counted(first.choices, "choice"),
             first.held_out ? fmt::format(" fitted, {} held out", first.held_out->choices) : "",
             table.text("  "), remarks, printable(ranking.verdict));
}

std::string remark_on(const Ranking& ranking) {
  if (ranking.no_better_than_chance) return "no better than chance";
  if (ranking.best.size() > 1)
    return fmt::format("ties with {}", fmt::join(std::span(ranking.best).subspan(1), ", "));
  return "";
}

void print_subject_lines(const FitResult& result) {
  const bool integrated = !result.hierarchical.empty();
  TextTable table({"subject", "best", ">log lik", integrated ? ">log evidence" : ">BIC", ">lead",
                   "parameters", ""});
  for (std::size_t subject = 0; subject < result.rankings.size(); ++subject) {
    const Ranking& ranking = result.rankings[subject];
    const auto& [fit, log_evidence, log_bayes_factor] = ranking.entries[ranking.order.front()];
    if (!fit.usable()) {
      table.add({label_of(result, subject), "-", "-", "-", "", "", fit.reason});
      continue;
    }
    std::string remark = remark_on(ranking);
    if (fit.status != FitStatus::Converged)
      remark += fmt::format("{}{}", remark.empty() ? "" : "; ", status_name(fit.status));
    table.add({label_of(result, subject), fit.model, fixed(fit.log_likelihood, 2),
               fixed(integrated ? log_evidence : fit.bic, 1),
               ranking.margin ? fixed(*ranking.margin / (integrated ? 2 : 1), 1) : "",
               estimates(fit, false), remark});
  }
  fmt::print("\nEach subject's best model (--each shows every fit, with standard errors)\n{}",
             table.text("  "));
}

std::string doubts_about(const ModelSummary& model) {
  std::vector<std::string> parts;
  if (model.at_bound > 0)
    parts.push_back(fmt::format("{} at a bound", counted(model.at_bound, "fit")));
  if (model.flat > 0) parts.push_back(fmt::format("{} flat", counted(model.flat, "fit")));
  return fmt::format("{}", fmt::join(parts, ", "));
}

void print_estimates(const Group& group) {
  TextTable table({"model", "parameter", ">mean", ">median", "quartiles", ""});
  for (const ModelSummary& model : group.models) {
    for (const ParameterSummary& p : model.parameters) {
      const bool first = &p == model.parameters.data();
      table.add({first ? model.model : "", p.name, estimate(p.mean), estimate(p.median),
                 fmt::format("{} to {}", estimate(p.lower_quartile), estimate(p.upper_quartile)),
                 first ? doubts_about(model) : ""});
    }
  }
  if (const std::string text = table.text("  "); !text.empty()) fmt::print("{}\n", text);
}

void print_group(const std::string& title, const std::optional<Group>& group, bool integrated) {
  if (!group) return fmt::print("\n{}: nobody has a fit of every model.\n", title);
  fmt::print("\n{}: {}\n", title, counted(group->comparison.subjects, "subject"));
  for (const std::string& note : group->notes) fmt::print("  {}\n", printable(note));
  print_estimates(*group);
  print_comparison(group->comparison, group->models, !integrated);
  if (group->ties > 0)
    fmt::print("  For {} the best models tie, and none has the win.\n",
               counted(group->ties, "subject"));
  if (group->no_better_than_chance > 0) {
    fmt::print("  For {} no model is better than chance.\n",
               counted(group->no_better_than_chance, "subject"));
  }
}

void print_populations(const std::vector<HierarchicalFit>& models) {
  TextTable table({"model", ">integrated BIC", "parameter", ">median", "95% of people", ""});
  for (const HierarchicalFit& model : models) {
    std::vector<std::string> row{
        model.model,
        fixed(model.integrated_bic, 1),
        "",
        "",
        "",
        model.converged
            ? ""
            : fmt::format("not settled after {}", counted(model.iterations, "iteration"))};
    if (model.group.empty()) table.add(row);
    for (const GroupParameter& p : model.group) {
      row[2] = p.name;
      row[3] = estimate(p.median);
      row[4] = fmt::format("{} to {}", estimate(p.central_95.low), estimate(p.central_95.high));
      table.add(std::exchange(row, std::vector<std::string>(row.size())));
    }
  }
  fmt::print("\nThe population, as the hierarchical fit estimates it\n{}", table.text("  "));
}

void print_levels(const FitResult& result) {
  for (const Level& level : result.levels) {
    print_group(printable(fmt::format("{} = '{}'", *result.by, level.name)), level.group,
                !result.hierarchical.empty());
  }
  for (const Level& level : result.levels) {
    if (level.differences.empty()) continue;
    TextTable table({"model", "parameter", ">difference", "95% interval", ">t", ">df", ">p"});
    for (const auto& [model, parameter, paired, test] : level.differences) {
      table.add({model, parameter, estimate(test.difference),
                 fmt::format("{} to {}", estimate(test.low), estimate(test.high)), fixed(test.t, 2),
                 fixed(test.degrees_of_freedom, 1), p_value(test.p)});
    }
    fmt::print("\n'{}' less '{}' ({} t tests, uncorrected for their number)\n{}",
               printable(level.name), printable(result.levels.front().name),
               level.differences.front().paired ? "paired" : "Welch's", table.text("  "));
  }
  if (result.same_frequencies) {
    fmt::print("\nThe chance that the levels share the same model frequencies is {}.\n",
               p_value(*result.same_frequencies));
  }
}

}  // namespace

void print_comparison(const GroupComparison& comparison, const std::vector<ModelSummary>& summaries,
                      bool with_criteria) {
  const bool rivals = comparison.models.size() > 1;
  TextTable table({"model", ">log lik", ">AIC", ">BIC", ">held out", ">wins", ">frequency",
                   ">exceedance", ">protected"});
  for (std::size_t i = 0; i < comparison.models.size(); ++i) {
    const ModelFrequency& model = comparison.models[i];
    std::vector<std::string> row(6);
    row[0] = model.model;
    if (!summaries.empty()) {
      const ModelSummary& sums = summaries[i];
      row = {model.model,
             fixed(sums.log_likelihood, 1),
             with_criteria ? fixed(sums.aic, 1) : "",
             with_criteria ? fixed(sums.bic, 1) : "",
             sums.held_out ? fixed(sums.held_out->log_likelihood, 1) : "",
             rivals ? std::to_string(sums.wins) : ""};
    }
    if (rivals)
      row.insert(row.end(), {fixed(model.frequency, 3), fixed(model.exceedance, 3),
                             fixed(model.protected_exceedance, 3)});
    table.add(row);
  }
  fmt::print("{}", table.text("  "));
  if (!rivals) return;
  fmt::print("\n  {}\n  The chance that all are equally frequent (omnibus risk) is {}.\n",
             printable(group_verdict(comparison)), p_value(comparison.omnibus_risk));
}

void print_fit(const FitResult& result, bool table_for_every_subject) {
  print_input(result.input);
  const std::size_t subjects = result.rankings.size();
  if (table_for_every_subject || subjects <= most_subject_tables) {
    for (std::size_t subject = 0; subject < subjects; ++subject) print_subject(result, subject);
  } else {
    print_subject_lines(result);
  }
  if (!result.hierarchical.empty()) print_populations(result.hierarchical);
  if (subjects > 1 && (result.group || !result.by))
    print_group("Group", result.group, !result.hierarchical.empty());
  print_levels(result);
  print_notes(result.input.notes);
}

std::string parameters_text(const Parameters& parameters) {
  std::vector<std::string> parts;
  for (const auto& [name, value] : parameters) parts.push_back(fmt::format("{} {:g}", name, value));
  return parts.empty() ? "no parameters" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace proust
