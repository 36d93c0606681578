#include "daemon/audit/report/luck_chart.hpp"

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
  const std::int64_t last_turn =
      std::max<std::int64_t>(1, std::ranges::max(luck.risks, {}, &Risk::turn).turn);

  std::vector<std::string> rows(row_of(std::max(threshold, -products.back())) + 1,
                                std::string(columns, ' '));
  rows.at(row_of(threshold)) = std::string(columns, '.') + " flagged";
  int column = 0;
  int row = 0;
  for (std::size_t index = 0; index < products.size(); ++index) {
    const double share =
        static_cast<double>(luck.risks[index].turn) / static_cast<double>(last_turn);
    for (; column < static_cast<int>(std::clamp(share, 0.0, 1.0) * (columns - 1)); ++column) {
      rows.at(row)[column] = rows.at(row)[column] == '*' ? '*' : '-';
    }
    for (; row < row_of(-products[index]); ++row) {
      rows.at(row)[column] = rows.at(row)[column] == '*' ? '*' : '|';
    }
    rows.at(row)[column] = '*';
  }
  double powers = 0;
  for (std::string& line : rows) {
    line = fmt::format("{:>10} |{}", powers == 0 ? "1" : fmt::format("10^-{:.0f}", powers), line);
    line.erase(line.find_last_not_of(' ') + 1);
    powers += powers_per_row;
  }
  rows.push_back(fmt::format("{:>10} +{}", "", std::string(columns, '-')));
  rows.push_back(fmt::format("{:>10}  0{:>{}}", "turn", last_turn, columns - 1));
  return rows;
}

}  // namespace gloam::daemon
