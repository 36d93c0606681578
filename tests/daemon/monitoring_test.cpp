#include <catch2/catch.hpp>

#include "daemon/base/system/log_line.hpp"
#include "daemon/server/loop_monitor.hpp"
#include "tests/support/fixtures/basics.hpp"

namespace gloam::daemon {

TEST_CASE("no value can end a line of the log or pass for another field") {
  const std::vector<LogField> fields{
      {"text", "a\nlevel=error \"b\\\x1b[2J\xff"}, {"empty", ""}, {"word", "ada"}, {"game", 7}};
  CHECK(log_fields_text(LogFormat::text, fields) ==
        R"( text="a?level=error \"b\\?[2J?" empty="" word=ada game=7)");
  CHECK(log_fields_text(LogFormat::json, fields) ==
        R"(,"text":"a?level=error \"b\\?[2J?","empty":"","word":"ada","game":7)");
  const std::vector<LogField> lengthy{{"text", std::string(100'000, 'x')}};
  CHECK(log_fields_text(LogFormat::text, lengthy) == " text=" + std::string(500, 'x') + "...");
}

TEST_CASE("a flood of one event is cut off and counted and hides no other") {
  LogThrottle throttle;
  const auto now = Allowance::Clock::now();
  int written = 0;
  for (int count = 0; count < 5000; ++count) {
    written += throttle.admit("refused", now) ? 1 : 0;
  }
  CHECK(written == 1000);
  CHECK(throttle.admit("verdict", now) == 0);
  CHECK(throttle.admit("refused", now + std::chrono::seconds(1)) == 4000);
  CHECK(throttle.admit("refused", now + std::chrono::seconds(1)) == 0);

  written = 0;
  for (int count = 0; count < 5000; ++count) {
    written += throttle.admit(std::to_string(count), now) ? 1 : 0;
  }
  CHECK(written < 1300);
}

TEST_CASE("a histogram's buckets take in their bounds and all below") {
  Metrics metrics;
  for (const std::int64_t microseconds : {1000, 1001, 9'000'000}) {
    metrics.commit_time.observe(microseconds);
  }
  const std::string text = metrics_text(metrics);
  for (const std::string line :
       {R"(_bucket{le="0.0005"} 0)", R"(_bucket{le="0.001"} 1)", R"(_bucket{le="0.0025"} 2)",
        R"(_bucket{le="5"} 2)", R"(_bucket{le="+Inf"} 3)", "_sum 9.002001", "_count 3"}) {
    CHECK_THAT(text, Catch::Contains("gloam_commit_seconds" + line + '\n'));
  }
}

TEST_CASE("a node is unhealthy for as long as its loop is held up") {
  Loop loop;
  Metrics metrics;
  bool was_stuck = false;
  LoopMonitor loop_monitor(
      loop, metrics, [] {},
      [&] {
        if (was_stuck) {
          loop.stop();
        }
      });
  loop.post([&] {
    was_stuck = test::eventually([&] { return metrics.health() == Health::stuck; });
    if (!was_stuck) {
      loop.stop();
    }
  });
  loop.run();
  CHECK(was_stuck);
  metrics.database_sign.give();
  CHECK(metrics.health() == Health::ok);
  CHECK(metrics.loop_lag.sum() > 1'000'000);
}

}  // namespace gloam::daemon
