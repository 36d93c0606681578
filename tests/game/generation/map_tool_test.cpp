#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include <sstream>

#include "game/content/vaults/vault.hpp"
#include "game/tools/map/map.hpp"

namespace gloam::tools {
namespace {

using Catch::Contains;
using Catch::StartsWith;

std::string printed_map(const MapRequest& request) {
  std::ostringstream out;
  const int status = run_map(request, out);
  REQUIRE(status == 0);
  return out.str();
}

TEST_CASE("the map tool takes names in any case and with hyphens") {
  const std::string text = printed_map({.place = "Sunken Wood", .depth = 6});
  CHECK_THAT(text, StartsWith("Sunken Wood, depth 6 (descent)\n") && Contains("T tree") &&
                       Contains("Monsters") && Contains("> to Sunken Wood 7") &&
                       !Contains("depth 7"));
  CHECK(text == printed_map({.place = "the-SUNKEN-wood", .depth = 6}));
  CHECK(text != printed_map({.seed = "another", .place = "Sunken Wood", .depth = 6}));
}

TEST_CASE("the map tool prints a whole mode within 80 columns") {
  const std::string text = printed_map({});
  CHECK_THAT(text, StartsWith("Lastlight, depth 0") && Contains("Hearth, depth 20") &&
                       !Contains("(sprint)"));
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    REQUIRE(line.size() <= 80);
  }
}

TEST_CASE("the map tool finds the mode that has a place") {
  CHECK_THAT(printed_map({.place = "training-yard"}), Contains("(tutorial)"));
}

TEST_CASE("the map tool lists the names when it knows none such") {
  CHECK_THROWS_WITH(printed_map({.place = "attic"}),
                    Contains("'attic'") && Contains("Cellars, Warrens"));
  CHECK_THROWS_WITH(printed_map({.mode = "stroll"}), Contains("descent, sprint"));
  CHECK_THROWS_WITH(printed_map({.vault = "?"}), Contains(std::string(content::vaults()[0].name)));
  CHECK_THROWS_WITH(printed_map({.place = "mines", .depth = 1}), Contains("no floor"));
}

TEST_CASE("the map tool prints a vault as it is placed") {
  const std::string name(content::vaults()[0].name);
  CHECK_THAT(printed_map({.vault = name}), StartsWith(name + ", in ") && Contains("Terrain"));
}

TEST_CASE("the map tool reports its checks and its times") {
  CHECK(printed_map({.check = 100}) == "100 floors checked, and none is flawed\n");
  const auto times = nlohmann::json::parse(printed_map({.bench = true, .json = true}));
  CHECK(times["floors"] > 0);
  CHECK(times["mean_ms"] > 0);
  CHECK(times["worst_ms"] >= times["mean_ms"]);
}

}  // namespace

}  // namespace gloam::tools
