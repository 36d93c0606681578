#include "daemon/play/kept_options.hpp"

#include <catch2/catch.hpp>

namespace gloam::daemon {

TEST_CASE("a game under older rules loses none of the options that it does not know") {
  using protocol::Fields;
  const Fields players{{"old", "1"}, {"new", "1"}};
  KeptOptions options(players);
  CHECK(options.take_event().value().data == players.encode());
  options.hear_from_engine({{"old", "1"}});
  CHECK_FALSE(options.take_event());
  CHECK_FALSE(options.take_change());
  options.hear_from_engine({{"other", "2"}});
  CHECK(options.take_change() == Fields{{"new", "1"}, {"other", "2"}});
  CHECK_FALSE(options.take_change());
}

TEST_CASE("options are bounded in number and size") {
  const auto many = [](int count, std::size_t bytes) {
    protocol::Fields options;
    for (int index = 0; index < count; ++index) {
      options.set(std::to_string(index), std::string(bytes, 'x'));
    }
    return are_options_in_bounds(options);
  };
  CHECK(many(256, 1));
  CHECK_FALSE(many(257, 1));
  CHECK(many(7, 512));
  CHECK_FALSE(many(8, 512));
  CHECK_FALSE(many(1, 513));
  CHECK_FALSE(are_options_in_bounds({{std::string(65, 'n'), ""}}));
}

}  // namespace gloam::daemon
