#include <fmt/format.h>

#include <map>

#include "analysis/plot/text_table.hpp"
#include "models/catalogue.hpp"
#include "runtime/cli/analysis_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/shared_flags.hpp"

namespace proust {
namespace {

using Row = std::vector<std::string>;

/// Each distinct declaration once, by name. Where a name has several, each says whose it is.
std::string parameter_table(const std::vector<const Model*>& models) {
  std::map<std::string_view, std::map<Row, std::vector<std::string_view>>> users;
  for (const Model* model : models) {
    for (const Parameter& p : model->parameters) {
      const Row row{fmt::format("{:g}", p.typical),
                    fmt::format("{:g} to {:g}", p.bounds.low, p.bounds.high),
                    std::string(p.meaning)};
      users[p.name][row].push_back(model->name);
    }
    for (const Constant& c : model->constants) {
      users[c.name][{fmt::format("{:g}", c.value), "constant", std::string(c.meaning)}].push_back(
          model->name);
    }
  }
  TextTable table({"parameter", ">typical", "bounds", "meaning"});
  for (const auto& [name, declarations] : users) {
    for (const auto& [row, names] : declarations) {
      table.add({std::string(name), row[0], row[1], row[2]});
      if (declarations.size() > 1)
        table.add({"", "", "", fmt::format("  in {}", fmt::join(names, ", "))});
    }
  }
  return table.text();
}

void print_models(const std::vector<const Model*>& models) {
  TextTable table({"model", "parameters", "what it does"});
  for (const Model* model : models) {
    std::string names;
    for (const Parameter& parameter : model->parameters)
      names.append(names.empty() ? "" : " ").append(parameter.name);
    table.add({model->name, names, model->summary});
  }
  fmt::print("{}\n{}", table.text(), parameter_table(models));
}

void call_models(Arguments& arguments) {
  std::vector<std::string> names;
  bool json = false;
  arguments.option("MODEL", "...", "Only these", names);
  add_json(arguments, json);
  arguments.parse();

  if (names.empty()) names = {"all"};
  const std::vector<const Model*> models = select_models(names, /*cues=*/true);
  json ? print_json(models) : print_models(models);
}

}  // namespace

Command models_command() {
  return {"models", "List the models and their parameters", "proust models\nproust models hybrid",
          call_models};
}

}  // namespace proust
