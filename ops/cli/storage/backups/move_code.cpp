#include "ops/cli/storage/backups/move_code.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "daemon/base/system/files.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/crypto.hpp"

namespace gloam::ops {
namespace {

constexpr const char* move_code_file = "move-code";
constexpr std::size_t move_code_random_digits = 16;

// A database that is closed for a move cannot be reopened, so a typing mistake must show first.
std::string with_check_digits(const std::string& random) {
  return random + protocol::to_hex(protocol::digest(random)).substr(0, 4);
}

bool is_move_code(const std::string& text) {
  return text == with_check_digits(text.substr(0, move_code_random_digits));
}

}  // namespace

std::string issue_move_code(const std::filesystem::path& data_folder) {
  daemon::make_folder(data_folder);
  if (const ExpectedMove expected(data_folder); !expected.code().empty()) {
    return expected.code();
  }
  const std::filesystem::path path = data_folder / move_code_file;
  const std::string action = "cannot write " + path.string();
  std::string code = with_check_digits(
      protocol::to_hex(protocol::random_bytes32()).substr(0, move_code_random_digits));
  // Root must not write through a link that the folder's owner has made.
  std::filesystem::remove(path);
  const daemon::Descriptor file(
      daemon::checked(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600), action));
  daemon::write_all(file.get(), code, action);
  daemon::checked(fsync(file.get()), action);
  return code;
}

std::string checked_move_code(std::string_view typed) {
  std::string code = daemon::lower_case(daemon::trimmed(typed));
  if (!is_move_code(code)) {
    throw std::runtime_error(daemon::in_quotes(typed) +
                             " is mistyped, or is not a code from `gloam move-code`");
  }
  return code;
}

ExpectedMove::ExpectedMove(const std::filesystem::path& data_folder)
    : file_(open((data_folder / move_code_file).c_str(),
                 O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)) {
  const std::string text =
      file_ ? daemon::read_all(file_.get(), 64, "cannot read the move's code") : "";
  code_ = is_move_code(text) ? text : "";
}

// The file is emptied and not removed, because the service's user may not write in the folder.
void ExpectedMove::use_up() const {
  const std::string action = "cannot use up the move's code";
  daemon::checked(ftruncate(file_.get(), 0), action);
  daemon::checked(fsync(file_.get()), action);
}

}  // namespace gloam::ops
