#include "web-scoreboard/frame/list_queries.hpp"

#include <chrono>
#include <ctime>
#include <limits>

#include "daemon/base/system/text.hpp"
#include "daemon/lobby/commands/game_tables.hpp"
#include "game/protocol/wire/bytes.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {
namespace {

constexpr std::int64_t most_list_items = 200;
constexpr std::size_t most_search_bytes = 200;
constexpr std::size_t cursor_check_bytes = 3;

// The check detects a cursor that was cut or mistyped. It is not a secret.
std::string cursor_check(std::string_view numbers) {
  return std::string(protocol::view(protocol::digest(numbers)).substr(0, cursor_check_bytes));
}

sql::Cursor parse_cursor(const std::string& text) {
  // The bound leaves room to count on from any cursor without overflow.
  constexpr std::uint64_t most_count = std::numeric_limits<std::int64_t>::max() / 2;
  try {
    const std::string bytes = protocol::from_hex(text);
    protocol::Reader reader(bytes);
    const sql::Cursor cursor{.value = static_cast<std::int64_t>(reader.number()),
                             .id = static_cast<std::int64_t>(reader.number(most_count)),
                             .passed = static_cast<std::int64_t>(reader.number(most_count))};
    if (cursor_text(cursor) != text) {
      throw protocol::FormatError("its check fails");
    }
    return cursor;
  } catch (const protocol::FormatError&) {
    throw HttpError(400, "the parameter 'cursor' is not one that this site gave out");
  }
}

/// Unix times, as a BoardFilter has them.
struct PeriodBounds {
  std::int64_t since = 0;
  std::int64_t until = 0;
};

/// Parses YYYY or YYYY-MM.
std::optional<PeriodBounds> calendar_period(std::string_view text) {
  const bool has_month = text.size() == 7 && text[4] == '-';
  if (!has_month && text.size() != 4) {
    return std::nullopt;
  }
  const auto year = protocol::parse_integer(text.substr(0, 4)).value_or(0);
  const auto month = has_month ? protocol::parse_integer(text.substr(5)).value_or(0) : 1;
  if (year < 1970 || month < 1 || month > 12) {
    return std::nullopt;
  }
  const auto start_of = [](std::chrono::year_month when) {
    return std::chrono::sys_seconds(std::chrono::sys_days(when / 1)).time_since_epoch().count();
  };
  const auto first = std::chrono::year(static_cast<int>(year)) / static_cast<int>(month);
  return PeriodBounds{start_of(first), start_of(first + std::chrono::months(has_month ? 1 : 12))};
}

PeriodBounds period_bounds(const Query& query) {
  const std::string name = daemon::lower_case(query.text("period"));
  if (name.empty() || name == "all") {
    return {};
  }
  for (const daemon::Period& period : daemon::periods) {
    if (period.name == name) {
      const std::chrono::seconds length = std::chrono::days(period.days);
      return {.since = std::time(nullptr) - length.count()};
    }
  }
  if (const auto bounds = calendar_period(name)) {
    return *bounds;
  }
  throw HttpError(400,
                  "the parameter 'period' must be day, week, month, year or all, or a year or "
                  "month such as 2026 or 2026-12");
}

}  // namespace

BoardQuery board_query(const Query& query) {
  const std::string by = query.choice("by", {"score", "turns", "time", "streak"});
  const auto [since, until] = period_bounds(query);
  return {.by = by.empty() ? "score" : by,
          .ranking = by == "turns"  ? sql::Ranking::turns
                     : by == "time" ? sql::Ranking::time
                                    : sql::Ranking::score,
          .filter = {.mode = daemon::lower_case(query.text("mode")),
                     .background = query.text("background"),
                     .people = query.text("people"),
                     .ruleset = query.text("ruleset"),
                     .since = since,
                     .until = until,
                     .is_for_bots = asks_for_bots(query)},
          .slice = slice_of(query)};
}

GameQuery game_query(const Query& query) {
  return {.filter = {.player = query.text("player"),
                     .mode = daemon::lower_case(query.text("mode")),
                     .state = query.choice("state", {"live", "saved", "ended"}),
                     .killer = query.text("killer"),
                     .place = query.text("place"),
                     .outcome = query.choice("outcome", {"won", "died", "quit", "ended"}),
                     .text = query.text("q", most_search_bytes)},
          .slice = slice_of(query)};
}

bool asks_for_bots(const Query& query) {
  // A ticked box without a value of its own sends "on".
  const std::string bots = query.choice("bots", {"true", "false", "1", "0", "on"});
  return bots == "true" || bots == "1" || bots == "on";
}

sql::Slice slice_of(const Query& query) {
  sql::Slice slice;
  if (const std::string cursor = query.text("cursor"); !cursor.empty()) {
    slice.after = parse_cursor(cursor);
  }
  slice.most = static_cast<int>(query.number("limit", 1, most_list_items).value_or(slice.most));
  return slice;
}

std::string cursor_text(const sql::Cursor& cursor) {
  protocol::Writer writer;
  for (const std::int64_t number : {cursor.value, cursor.id, cursor.passed}) {
    writer.number(static_cast<std::uint64_t>(number));
  }
  return protocol::to_hex(writer.bytes() + cursor_check(writer.bytes()));
}

}  // namespace gloam::web
