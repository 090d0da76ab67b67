#include <fmt/core.h>

#include <algorithm>

#include "analysis/plot/markup.hpp"

namespace proust {
namespace {

/// One overload per kind of block.
struct HtmlWriter {
  int depth = 0;  ///< Of folds.

  std::string body(const Document& document) const {
    std::string html;
    for (const Document::Block& block : document.blocks) html += std::visit(*this, block);
    return html;
  }

  std::string operator()(const Document::Heading& heading) const {
    return fmt::format("<h{0}>{1}</h{0}>\n", 2 + depth, escaped(heading.text));
  }

  std::string operator()(const Document::Paragraph& paragraph) const {
    return fmt::format("<p{}>{}</p>\n", paragraph.is_verdict ? R"( class="verdict")" : "",
                       escaped(paragraph.text));
  }

  std::string operator()(const TextTable& table) const {
    const auto& rows = table.rows();
    std::vector<std::size_t> filled;
    for (std::size_t i = 0; i < rows[0].size(); ++i) {
      const auto has_cell = [&](const auto& row) { return !row[i].empty(); };
      if (std::any_of(rows.begin() + 1, rows.end(), has_cell)) filled.push_back(i);
    }
    std::string html = R"(<div class="table"><table>)";
    for (const std::vector<std::string>& row : rows) {
      if (std::ranges::all_of(filled, [&](std::size_t i) { return row[i].empty(); })) continue;
      html += "<tr>";
      for (const std::size_t i : filled) {
        html += fmt::format("<{0}{1}>{2}</{0}>", &row == table.rows().data() ? "th" : "td",
                            table.is_right_aligned(i) ? R"( class="n")" : "", escaped(row[i]));
      }
      html += "</tr>\n";
    }
    return html + "</table></div>\n";
  }

  std::string operator()(const Document::Panel& panel) const { return to_svg(panel); }

  std::string operator()(const Document::Folds& folds) const {
    std::string html;
    for (const Document& fold : folds) {
      html += fmt::format("<details><summary>{}</summary>\n{}</details>\n", escaped(fold.title),
                          HtmlWriter{depth + 1}.body(fold));
    }
    return html;
  }
};

}  // namespace

std::string to_html(const Document& document) {
  constexpr std::pair<const char*, const char*> styles[]{
#include "page_style.inc"
  };
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style></head>
<body><h1>{0}</h1>
{2}</body></html>
)",
                     escaped(document.title), styles[0].second, HtmlWriter{}.body(document));
}

}  // namespace proust
