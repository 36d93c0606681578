#include "web-scoreboard/frame/list_queries.hpp"

#include <catch2/catch.hpp>

#include <ctime>
#include <limits>

#include "game/protocol/wire/crypto.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::test {
namespace {

web::Query query_with(const std::string& name, const std::string& value) {
  return web::Query().with(name, value);
}

}  // namespace

TEST_CASE("a cursor comes back as it went") {
  protocol::start_crypto();
  using Limits = std::numeric_limits<std::int64_t>;
  for (const std::int64_t value :
       {Limits::min(), std::int64_t{-5}, std::int64_t{0}, Limits::max()}) {
    const sql::Cursor cursor{.value = value, .id = 5'000'000'000, .passed = 150};
    CHECK(web::slice_of(query_with("cursor", web::cursor_text(cursor))).after == cursor);
  }
}

TEST_CASE("a cursor that is cut or lengthened or changed anywhere is refused by name") {
  protocol::start_crypto();
  const std::string good = web::cursor_text({.value = 1234, .id = 77, .passed = 50});
  std::vector<std::string> mangled{good + "00", good + "!", web::cursor_text({.passed = -1})};
  for (std::size_t index = 0; index < good.size(); ++index) {
    mangled.push_back(good);
    mangled.back()[index] = good[index] == '0' ? '1' : '0';
    mangled.push_back(good.substr(0, std::max<std::size_t>(index, 1)));
  }
  for (const std::string& text : mangled) {
    CHECK_THROWS_WITH(web::slice_of(query_with("cursor", text)), Catch::Contains("'cursor'"));
  }
}

TEST_CASE("a period is a stretch of UTC or is counted back from now") {
  const auto bounds_of = [](const std::string& period) {
    const sql::BoardFilter filter = web::board_query(query_with("period", period)).filter;
    return std::vector{filter.since, filter.until};
  };
  using Bounds = std::vector<std::int64_t>;
  CHECK(bounds_of("all") == Bounds{0, 0});
  CHECK(bounds_of("2024") == Bounds{1'704'067'200, 1'735'689'600});
  CHECK(bounds_of("2024-02") == Bounds{1'706'745'600, 1'709'251'200});
  CHECK(bounds_of("2024-12") == Bounds{1'733'011'200, 1'735'689'600});

  const std::int64_t before = std::time(nullptr);
  const std::int64_t week_end = bounds_of("Week").front() + 7 * 86'400;
  CHECK(week_end >= before);
  CHECK(week_end <= std::time(nullptr));
  for (const char* const period : {"1969", "-200", "2024-00", "2024--1", "2024/02", "2024-02-01"}) {
    CHECK_THROWS_WITH(bounds_of(period), Catch::Contains("'period'"));
  }
}

TEST_CASE("lists ignore what link trackers add") {
  const web::Query query = query_with("utm_source", "news").with("by", "time").with("q", "moth");
  CHECK(web::board_query(query).ranking == sql::Ranking::time);
  CHECK(web::game_query(query).filter.text == "moth");
  CHECK(web::slice_of(query).most == 50);
}

}  // namespace gloam::test
