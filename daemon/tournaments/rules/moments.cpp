#include <fmt/core.h>

#include <chrono>
#include <optional>
#include <vector>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {
namespace {

constexpr auto typed_months =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                     "august", "september", "october", "november", "december"});
constexpr auto typed_weekdays = std::to_array<std::string_view>(
    {"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"});
constexpr auto date_fillers =
    std::to_array<std::string_view>({",", "/", ".", "-", "(", ")", "t", "at", "on", "of", "the",
                                     "st", "nd", "rd", "th", "midnight"});

struct NamedZone {
  std::string_view name;
  std::int64_t hours;
};

// BST, CST and IST are left out, since each is in wide use for more than one zone.
constexpr auto named_zones = std::to_array<NamedZone>(
    {{"utc", 0},   {"gmt", 0},   {"z", 0},     {"wet", 0},   {"west", 1}, {"cet", 1},
     {"cest", 2},  {"eet", 2},   {"eest", 3},  {"msk", 3},   {"jst", 9},  {"kst", 9},
     {"aest", 10}, {"aedt", 11}, {"nzst", 12}, {"nzdt", 13}, {"edt", -4}, {"est", -5},
     {"cdt", -5},  {"mdt", -6},  {"mst", -7},  {"pdt", -7},  {"pst", -8}});

/// Returns the index of the name that begins with the word, which needs at least three letters.
std::optional<unsigned> abbreviated_in(const auto& names, std::string_view word) {
  for (unsigned index = 0; index < names.size() && word.size() >= 3; ++index) {
    if (names[index].starts_with(word)) {
      return index;
    }
  }
  return std::nullopt;
}

/// Splits the text into runs of digits, runs of letters, and single marks.
std::vector<std::string> date_tokens(std::string text) {
  for (const std::string_view dotted : {"a.m", "p.m"}) {
    if (const std::size_t found = text.find(dotted); found != std::string::npos) {
      text.erase(found + 1, 1);
    }
  }
  // ISO 8601's basic form: 20261225T180000Z.
  if (std::min(text.find_first_not_of(decimal_digits), text.size()) == 8) {
    const std::size_t end = std::min(text.find_first_not_of(decimal_digits, 9), text.size());
    for (std::size_t colon = end - 2; colon >= 11 && text[8] == 't'; colon -= 2) {
      text.insert(colon, ":");
    }
    text.insert(6, "-").insert(4, "-");
  }
  std::vector<std::string> tokens;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view token =
        rest.substr(0, std::max({rest.find_first_not_of(decimal_digits),
                                 rest.find_first_not_of(small_letters), std::size_t{1}}));
    tokens.emplace_back(token);
    rest = trimmed(rest.substr(token.size()));
  }
  return tokens;
}

/// Collects the parts of a date and time, which may come in any order.
class MomentReader {
 public:
  MomentReader(std::string_view typed, std::int64_t now)
      : typed_(typed), now_(now), tokens_(date_tokens(lower_case(typed))) {}

  std::int64_t read(BareDate bare_date) {
    while (next_ < tokens_.size()) {
      read_part();
    }
    const std::int64_t day = day_number();
    if (weekday_ &&
        std::chrono::weekday(std::chrono::sys_days(std::chrono::days(day))).c_encoding() !=
            *weekday_) {
      refuse("names the wrong day of the week");
    }
    return day * seconds_in_a_day +
           time_of_day_.value_or(bare_date == BareDate::end_of_day ? seconds_in_a_day : 0) -
           offset_.value_or(0);
  }

 private:
  [[noreturn]] void refuse(
      std::string_view why = "is not a date and time, such as \"2026-12-25 18:00\"") const {
    throw Refusal(fmt::format("{} {}", in_quotes(typed_), why));
  }

  std::string_view peek(std::size_t ahead = 0) const {
    return next_ + ahead < tokens_.size() ? std::string_view(tokens_[next_ + ahead]) : "";
  }
  bool is_number_ahead(std::size_t ahead) const {
    return peek(ahead).find_first_of(decimal_digits) == 0;
  }
  bool is_half_day_ahead(std::size_t ahead) const {
    return peek(ahead) == "am" || peek(ahead) == "pm";
  }

  bool take(std::string_view token) {
    const bool is_next = peek() == token;
    next_ += is_next ? 1 : 0;
    return is_next;
  }

  std::int64_t take_number() {
    if (!is_number_ahead(0) || peek().size() > 4) {
      refuse();
    }
    return protocol::parse_integer(tokens_[next_++]).value_or(0);
  }

  bool has_whole_date() const { return days_from_now_ || numbers_.size() + (month_ ? 1 : 0) >= 3; }

  bool is_time_ahead() const {
    const bool is_dotted =
        peek(1) == "." && (has_whole_date() || (is_half_day_ahead(3) && peek().size() <= 2));
    return is_number_ahead(0) && (peek(1) == ":" || is_half_day_ahead(1) || is_dotted);
  }

  void read_part() {
    if (is_time_ahead()) {
      read_time_of_day();
    } else if (is_number_ahead(0)) {
      numbers_.push_back(take_number());
    } else if (peek() == "+" || (peek() == "-" && (offset_ || (time_of_day_ && has_whole_date())) &&
                                 is_number_ahead(1))) {
      read_offset();
    } else {
      read_word(tokens_[next_++]);
    }
  }

  void read_time_of_day() {
    std::int64_t hour = take_number();
    const std::int64_t minute = take(":") || take(".") ? take_number() : 0;
    const std::int64_t second = take(":") ? take_number() : 0;
    next_ += peek() == "." && is_number_ahead(1) ? 2 : 0;
    if (is_half_day_ahead(0)) {
      if (hour < 1 || hour > 12) {
        refuse("has an hour that does not go with am or pm");
      }
      hour = hour % 12 + (tokens_[next_++] == "pm" ? 12 : 0);
    }
    const std::int64_t seconds = (hour * 60 + minute) * 60 + second;
    if (minute > 59 || second > 59 || seconds > seconds_in_a_day) {
      refuse("has a time of day that does not exist");
    }
    set_once(time_of_day_, seconds);
  }

  void read_offset() {
    const std::int64_t sign = tokens_[next_++] == "-" ? -1 : 1;
    const bool is_compact = peek().size() > 2;
    const std::int64_t number = take_number();
    const std::int64_t hours = is_compact ? number / 100 : number;
    const std::int64_t minutes = take(":") ? take_number() : (is_compact ? number % 100 : 0);
    if (hours > 14 || minutes > 59 || offset_.value_or(0) != 0) {
      refuse("has an offset from UTC that does not exist");
    }
    offset_ = sign * (hours * 60 + minutes) * 60;
  }

  void read_word(std::string_view word) {
    const auto* const zone = std::ranges::find(named_zones, word, &NamedZone::name);
    if (zone != named_zones.end()) {
      // The name may repeat an offset, as in "+0100 (CET)".
      if (offset_ != zone->hours * 3600) {
        set_once(offset_, zone->hours * 3600);
      }
    } else if (const auto month = abbreviated_in(typed_months, word)) {
      set_once(month_, *month + 1);
    } else if (const auto weekday = abbreviated_in(typed_weekdays, word)) {
      set_once(weekday_, *weekday);
    } else if (word == "today" || word == "tomorrow") {
      set_once(days_from_now_, word == "today" ? 0 : 1);
    } else if (word == "noon" || word == "midday") {
      set_once(time_of_day_, seconds_in_a_day / 2);
    } else if (std::ranges::find(date_fillers, word) == date_fillers.end()) {
      if (has_whole_date() && is_alphanumeric_or(word, "")) {
        refuse(
            "has a time zone that is not known, or could mean several: give UTC, or an offset such "
            "as +01:00");
      }
      refuse();
    }
  }

  void set_once(std::optional<std::int64_t>& part, std::int64_t value) {
    if (part) {
      refuse();
    }
    part = value;
  }

  /// Returns the year, the month and the day.
  std::array<std::int64_t, 3> date_in_order() const {
    if (numbers_.empty() || numbers_.size() + (month_ ? 1 : 0) > 3) {
      refuse();
    }
    const std::int64_t first = numbers_.front();
    const std::int64_t last = numbers_.back();
    if (!has_whole_date() || std::max(first, last) < 1000) {
      refuse("needs a day, a month and a year of four digits, as in 2026-12-25");
    }
    if (month_) {
      return {std::max(first, last), *month_, std::min(first, last)};
    }
    const std::int64_t middle = numbers_[1];
    if (first > last) {
      return {first, middle, last};
    }
    if (first != middle && std::max(first, middle) <= 12) {
      refuse(
          fmt::format("is ambiguous, since the day or the month could come first: write "
                      "{0}-{1:02}-{2:02} or {0}-{2:02}-{1:02}",
                      last, middle, first));
    }
    return {last, std::min(first, middle), std::max(first, middle)};
  }

  /// Returns the number of days since 1 January 1970.
  std::int64_t day_number() const {
    if (days_from_now_) {
      if (month_ || !numbers_.empty()) {
        refuse();
      }
      return (now_ + offset_.value_or(0)) / seconds_in_a_day + *days_from_now_;
    }
    const auto [year, month, day] = date_in_order();
    const auto date =
        std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(day);
    if (month > 12 || day > 31 || !date.ok()) {
      refuse("is a day that does not exist");
    }
    return std::chrono::sys_days(date).time_since_epoch().count();
  }

  std::string_view typed_;
  std::int64_t now_;
  std::vector<std::string> tokens_;
  std::size_t next_ = 0;

  std::vector<std::int64_t> numbers_;
  std::optional<std::int64_t> month_;
  std::optional<std::int64_t> weekday_;
  std::optional<std::int64_t> days_from_now_;
  std::optional<std::int64_t> time_of_day_;
  std::optional<std::int64_t> offset_;
};

}  // namespace

std::int64_t parse_moment(std::string_view typed, std::int64_t now, BareDate bare_date) {
  constexpr std::int64_t year_10000 = 253'402'300'800;
  typed = trimmed(typed);
  const std::string text = lower_case(typed);
  std::int64_t moment = 0;
  if (text == "now") {
    moment = now;
  } else if (text.starts_with("in ")) {
    moment = now + std::min(parse_duration(typed.substr(3)), year_10000);
  } else {
    moment = MomentReader(typed, now).read(bare_date);
  }
  if (moment < 0 || moment >= year_10000) {
    throw Refusal(in_quotes(typed) + " is not between the years 1970 and 9999");
  }
  return moment;
}

}  // namespace gloam::daemon
