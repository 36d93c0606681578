#include "daemon/base/system/log_line.hpp"

#include <nlohmann/json.hpp>

#include <utility>

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {
namespace {

std::string log_value_text(LogFormat format, const LogField& field) {
  constexpr std::size_t most_bytes = 500;
  std::string plain = printable(std::string_view(field.value).substr(0, most_bytes));
  if (field.value.size() > most_bytes) {
    plain += "...";
  }
  const bool is_one_word = !plain.empty() && plain.find_first_of(" \"\\=") == std::string::npos;
  if (field.is_number || (format == LogFormat::text && is_one_word)) {
    return plain;
  }
  return nlohmann::json(plain).dump();
}

}  // namespace

std::string log_fields_text(LogFormat format, std::span<const LogField> fields) {
  const bool is_json = format == LogFormat::json;
  std::string text;
  for (const LogField& field : fields) {
    text += is_json ? ",\"" : " ";
    text += field.name;
    text += is_json ? "\":" : "=";
    text += log_value_text(format, field);
  }
  return text;
}

std::optional<std::int64_t> LogThrottle::admit(const std::string& kind,
                                               Allowance::Clock::time_point now) {
  constexpr std::size_t most_kinds = 256;
  Kind& tally = kinds_[kinds_.size() < most_kinds || kinds_.contains(kind) ? kind : ""];
  if (tally.allowance.wait(rate, now).count() > 0) {
    ++tally.skipped;
    return std::nullopt;
  }
  tally.allowance.spend(rate, now);
  return std::exchange(tally.skipped, 0);
}

}  // namespace gloam::daemon
