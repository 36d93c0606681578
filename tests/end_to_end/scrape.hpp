#pragma once

#include <catch2/catch.hpp>

#include <map>

#include "daemon/base/system/text.hpp"
#include "tests/support/fixtures/server.hpp"

namespace gloam::test {

/// Each series of `/metrics`, by its name and labels as they are written.
inline std::map<std::string, double> scrape(const Server& server) {
  const Fetched fetched = server.get("/metrics");
  REQUIRE(fetched.status == 200);
  std::map<std::string, double> series;
  for (const std::string& line : daemon::lines_of(fetched.body)) {
    if (!line.starts_with('#')) {
      series[line.substr(0, line.find(' '))] = std::stod(line.substr(line.find(' ')));
    }
  }
  return series;
}

inline void await_metric(const Server& server, const std::string& series, double value) {
  if (!eventually([&] { return scrape(server).at(series) == value; })) {
    FAIL(series << " is " << scrape(server).at(series) << ", and not " << value);
  }
}

inline void await_health(const Server& server, const std::string& words) {
  REQUIRE(eventually([&] { return server.get("/healthz").body == words + '\n'; }));
}

}  // namespace gloam::test
