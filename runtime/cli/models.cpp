#include <fmt/format.h>

#include <algorithm>

#include "models/catalogue.hpp"
#include "runtime/cli/analysis_json.hpp"
#include "runtime/cli/commands.hpp"
#include "runtime/cli/shared_flags.hpp"
#include "runtime/cli/text_table.hpp"

namespace proust {
namespace {

using Row = std::vector<std::string>;

void print_models(const std::vector<const Model*>& models) {
  TextTable overview({"model", "parameters", "what it does"});
  std::vector<Row> parameters;
  std::vector<Row> constants;
  const auto add_once = [](std::vector<Row>& rows, Row row) {
    if (std::ranges::count(rows, row) == 0) rows.push_back(std::move(row));
  };
  for (const Model* model : models) {
    std::vector<std::string_view> names;
    for (const Parameter& p : model->parameters) {
      names.push_back(p.name);
      add_once(parameters,
               {std::string(p.name), fmt::format("{:g}", p.typical),
                fmt::format("{:g} to {:g}", p.bounds.low, p.bounds.high), std::string(p.meaning)});
    }
    for (const Constant& c : model->constants) {
      add_once(constants, {std::string(c.name), fmt::format("{:g}", c.value), "constant",
                           std::string(c.meaning)});
    }
    overview.add({model->name, fmt::format("{}", fmt::join(names, " ")), model->summary});
  }
  fmt::print("{}", overview.text());
  if (parameters.empty()) return;
  TextTable meanings({"parameter", ">typical", "bounds", "meaning"});
  for (const Row& row : parameters) meanings.add(row);
  for (const Row& row : constants) meanings.add(row);
  fmt::print("\n{}", meanings.text());
}

void run(Arguments& arguments) {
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
          run};
}

}  // namespace proust
