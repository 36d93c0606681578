#include "daemon/tournaments/audit/report/luck_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace gloam::daemon {

std::vector<double> running_log_products(const Luck& luck) {
  std::vector<double> products;
  products.reserve(luck.risks.size());
  double product = 0;
  for (const Risk& risk : luck.risks) {
    product += Luck{.risks = {risk}}.log_product();
    products.push_back(product);
  }
  return products;
}

std::string odds_text(double log_product) {
  if (log_product < -12) {
    return fmt::format("1 in 10^{:.0f}", -log_product);
  }
  const double odds = std::pow(10, -log_product);
  if (odds < 10) {
    return fmt::format("1 in {:.2g}", odds);
  }
  std::string digits = fmt::format("{:.0f}", odds);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) {
    digits.insert(at, ",");
  }
  return "1 in " + digits;
}

std::vector<std::string> luck_chart(const Luck& luck) {
  constexpr int columns = 56;
  constexpr int most_rows = 12;
  constexpr double threshold = 6;
  const std::vector<double> products = running_log_products(luck);
  const double powers_per_row = std::max(1.0, std::ceil(-products.back() / most_rows));
  const auto row_of = [&](double powers) {
    return std::clamp(static_cast<int>(powers / powers_per_row), 0, most_rows);
  };

  std::vector<std::string> rows(row_of(std::max(threshold, -products.back())) + 1,
                                std::string(columns, ' '));
  rows.at(row_of(threshold)) = std::string(columns, '.') + " flagged";
  std::string turns;
  int column = 0;
  int row = 0;
  for (std::size_t index = 0; index < products.size(); ++index) {
    for (; column < static_cast<int>((index + 1) * (columns - 1) / products.size()); ++column) {
      rows.at(row)[column] = rows.at(row)[column] == '*' ? '*' : '-';
    }
    for (; row < row_of(-products[index]); ++row) {
      rows.at(row)[column] = rows.at(row)[column] == '*' ? '*' : '|';
    }
    rows.at(row)[column] = '*';
    if (const std::string turn = std::to_string(luck.risks[index].turn);
        std::ssize(turns) + 2 * std::ssize(turn) <= column + 1) {
      turns += fmt::format("{:>{}}", turn, column + 1 - std::ssize(turns));
    }
  }
  double powers = 0;
  for (std::string& line : rows) {
    line = fmt::format("{:>10} |{}", powers == 0 ? "1" : fmt::format("10^-{:.0f}", powers), line);
    line.erase(line.find_last_not_of(' ') + 1);
    powers += powers_per_row;
  }
  rows.push_back(fmt::format("{:>10} +{}", "", std::string(columns, '-')));
  rows.push_back(fmt::format("{:>10}  {}", "turn", turns));
  return rows;
}

}  // namespace gloam::daemon
