#include "ops/cli/local/known_keys.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <stdexcept>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::ops {
namespace {

constexpr std::size_t fingerprint_digits = 32;

bool is_fingerprint(std::string_view text) {
  return text.size() == fingerprint_digits &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// Empty if the user has no home.
std::filesystem::path known_keys_file() {
  const char* const config = std::getenv("XDG_CONFIG_HOME");
  const char* const home = std::getenv("HOME");
  if (config != nullptr && *config == '/') {
    return std::filesystem::path(config) / "gloam/known_keys";
  }
  return home != nullptr && *home == '/' ? std::filesystem::path(home) / ".config/gloam/known_keys"
                                         : "";
}

std::string known_keys_text(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = 1024 * 1024;
  std::error_code unreadable;
  return exists(file, unreadable) ? daemon::read_file(file, most_bytes) : "";
}

}  // namespace

std::string typed_fingerprint(const std::string& typed) {
  std::string key = daemon::lower_case(daemon::trimmed(typed));
  if (!is_fingerprint(key)) {
    throw std::runtime_error("--key takes a fingerprint of 32 hexadecimal digits, not " +
                             daemon::in_quotes(typed));
  }
  return key;
}

std::string typed_receipt(const std::string& typed) {
  const std::string receipt = daemon::lower_case(daemon::trimmed(typed));
  const std::size_t hyphen = receipt.find('-');
  const auto index = protocol::parse_integer(receipt.substr(0, hyphen));
  if (!index || hyphen == std::string::npos || !is_fingerprint(receipt.substr(hyphen + 1))) {
    throw std::runtime_error("a receipt is a number, a hyphen and 32 hexadecimal digits, not " +
                             daemon::in_quotes(typed));
  }
  return std::to_string(*index) + receipt.substr(hyphen);
}

std::map<std::string, std::string> known_keys() {
  const std::filesystem::path file = known_keys_file();
  const std::string text = known_keys_text(file);
  std::map<std::string, std::string> keys;
  int number = 0;
  for (const std::string& typed : daemon::lines_of(daemon::without_byte_order_mark(text))) {
    ++number;
    const std::string_view line = daemon::trimmed(typed);
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    const std::string key = daemon::lower_case(line.substr(0, line.find_first_of(" \t")));
    if (!is_fingerprint(key)) {
      throw std::runtime_error(
          fmt::format("{}, line {}: it does not begin with a fingerprint of 32 hexadecimal digits",
                      file.string(), number));
    }
    const std::string note = daemon::printable(daemon::trimmed(line.substr(key.size())));
    keys[key] = "which you trust" + (note.empty() ? "" : " (" + note + ')');
  }
  return keys;
}

void remember_key(const std::string& fingerprint, const std::string& subject) {
  const std::filesystem::path file = known_keys_file();
  try {
    if (file.empty() || known_keys().contains(fingerprint)) {
      return;
    }
    std::string text = known_keys_text(file);
    text += fmt::format("{}{} given on {:%Y-%m-%d} for {}\n",
                        text.empty() || text.ends_with('\n') ? "" : "\n", fingerprint,
                        fmt::gmtime(std::time(nullptr)), daemon::printable(subject));
    daemon::make_folder(file.parent_path());
    daemon::replace_file(file, text, 0644);
    fmt::print(stderr, "gloam: the key {} is now trusted, in {}\n", fingerprint, file.string());
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "gloam: the key is not remembered: {}\n", error.what());
  }
}

}  // namespace gloam::ops
