#include <dirent.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "daemon/guests/engine/kernel/process.hpp"

namespace gloam::guest_engine {

namespace {

constexpr std::uint64_t most_file_bytes = 64 << 20;

Answer read_terminal(System& system, const OpenFile& file, std::span<char> buffer) {
  if (system.tty.is_hung_up()) {
    // A game may read the end of its input for ever.
    return should_wait_for_key(system, VirtualClock::Time()) ? Answer(Answer::Kind::waits_for_key)
                                                             : 0;
  }
  if (system.tty.has_input()) {
    return static_cast<std::int64_t>(system.tty.read(buffer));
  }
  const bool never_blocks = (file.flags & O_NONBLOCK) != 0;
  if (!(never_blocks || system.tty.reads_without_waiting()) ||
      should_wait_for_key(system, VirtualClock::Time())) {
    return Answer::Kind::waits_for_key;
  }
  return never_blocks ? -EAGAIN : 0;
}

// A pipe's writer has always ended before its reader goes on, so an empty pipe is at its end.
Answer read_file(System& system, const OpenFile& file, std::span<char> buffer,
                 std::uint64_t& offset) {
  require((file.flags & O_ACCMODE) != O_WRONLY, EBADF);
  Node& node = *file.node;
  std::size_t count = buffer.size();
  switch (node.kind) {
    case Node::Kind::terminal:
      return read_terminal(system, file, buffer);
    case Node::Kind::folder:
      return -EISDIR;
    case Node::Kind::null:
      return 0;
    case Node::Kind::zero:
      std::ranges::fill(buffer, 0);
      break;
    case Node::Kind::random:
      system.entropy.fill(buffer);
      system.has_drawn_entropy = true;
      break;
    case Node::Kind::pipe:
      count = node.written.copy(buffer.data(), count);
      node.written.erase(0, count);
      break;
    case Node::Kind::file:
      count = node.bytes().copy(buffer.data(), count, std::min(offset, node.bytes().size()));
      offset += count;
  }
  return static_cast<std::int64_t>(count);
}

std::int64_t write_file(System& system, const OpenFile& file, std::span<char> buffer,
                        std::uint64_t& offset) {
  require((file.flags & O_ACCMODE) != O_RDONLY, EBADF);
  const std::string_view bytes(buffer.data(), buffer.size());
  Node& node = *file.node;
  if (node.kind == Node::Kind::terminal) {
    system.tty.write(bytes);
  } else if ((node.kind == Node::Kind::file || node.kind == Node::Kind::pipe) && !bytes.empty()) {
    offset = (file.flags & O_APPEND) != 0 || node.kind == Node::Kind::pipe ? node.written.size()
                                                                           : offset;
    require(offset <= most_file_bytes && bytes.size() <= most_file_bytes - offset, EFBIG);
    node.written.resize(std::max(node.written.size(), offset));
    node.written.replace(offset, bytes.size(), bytes);
    node.changed_at = system.clock.seconds();
    offset += bytes.size();
  }
  return std::ssize(bytes);
}

Answer transfer_pieces(System& system, OpenFile& file, const Call& call) {
  std::int64_t total = 0;
  for (const iovec& piece : std::span(call.pointer<const iovec>(1), call.words[2])) {
    const std::span buffer(static_cast<char*>(piece.iov_base), piece.iov_len);
    const Answer answer = call.number == SYS_readv ? read_file(system, file, buffer, file.offset)
                                                   : write_file(system, file, buffer, file.offset);
    if (answer.kind != Answer::Kind::done || answer.value < 0) {
      return total > 0 ? total : answer;
    }
    total += answer.value;
    if (answer.value < std::ssize(buffer)) {
      break;
    }
  }
  return total;
}

std::int64_t seek(OpenFile& file, std::int64_t distance, int whence) {
  require(file.node->kind != Node::Kind::terminal && file.node->kind != Node::Kind::pipe, ESPIPE);
  const std::uint64_t from = whence == SEEK_SET   ? 0
                             : whence == SEEK_CUR ? file.offset
                                                  : file.node->bytes().size();
  const auto goal = static_cast<std::int64_t>(from + distance);
  require(goal >= 0, EINVAL);
  if (goal == 0) {
    file.listed_up_to.clear();
  }
  file.offset = goal;
  return goal;
}

std::int64_t list_folder(OpenFile& file, std::span<char> buffer) {
  require(file.node->kind == Node::Kind::folder, ENOTDIR);
  constexpr std::size_t head_bytes = offsetof(dirent64, d_name);
  std::size_t used = 0;
  const auto& children = file.node->children;
  for (auto child = children.upper_bound(file.listed_up_to); child != children.end(); ++child) {
    const auto& [name, node] = *child;
    const std::size_t size = (head_bytes + name.size() + 8) / 8 * 8;
    if (used + size > buffer.size()) {
      break;
    }
    const dirent64 head{node->number, static_cast<off64_t>(++file.offset),
                        static_cast<unsigned short>(size),
                        static_cast<unsigned char>(node->kind == Node::Kind::folder ? DT_DIR
                                                   : node->kind == Node::Kind::file ? DT_REG
                                                                                    : DT_CHR)};
    std::ranges::fill(buffer.subspan(used, size), 0);
    std::memcpy(&buffer[used], &head, head_bytes);
    name.copy(&buffer[used + head_bytes], name.size());
    file.listed_up_to = name;
    used += size;
  }
  return static_cast<std::int64_t>(used);
}

// No key is typed before the game waits for it, so there is never any to flush.
std::int64_t control_terminal(System& system, const Process& process, const Call& call) {
  constexpr unsigned get_with_speeds = 0x802c542a;
  constexpr unsigned set_with_speeds = 0x402c542b;
  Tty& tty = system.tty;
  switch (static_cast<unsigned>(call.words[1])) {
    case TCGETS:
    case get_with_speeds:
      call.at<Tty::Modes>(2) = tty.modes();
      return 0;
    case TCSETS:
    case TCSETSW:
    case TCSETSF:
    case set_with_speeds:
    case set_with_speeds + 1:
    case set_with_speeds + 2:
      tty.modes() = call.at<Tty::Modes>(2);
      return 0;
    case TIOCGWINSZ:
      call.at<winsize>(2) = {static_cast<unsigned short>(tty.size().rows),
                             static_cast<unsigned short>(tty.size().columns)};
      return 0;
    case TIOCGPGRP:
      call.at<int>(2) = process.id;
      return 0;
    case FIONREAD:
      call.at<int>(2) = static_cast<int>(tty.unread());
      return 0;
    case TCFLSH:
    case TCSBRK:
    case TCXONC:
    case TIOCSPGRP:
      return 0;
    default:
      return -ENOTTY;
  }
}

// Only one process runs at a time, so every lock is granted.
std::int64_t control_descriptor(Descriptors& descriptors, const Call& call) {
  constexpr int changeable_flags = O_APPEND | O_NONBLOCK;
  Descriptors::Entry& entry = descriptors.entry(call.integer(0));
  switch (const int command = call.integer(1)) {
    case F_DUPFD:
    case F_DUPFD_CLOEXEC:
      return descriptors.add({entry.file, command == F_DUPFD_CLOEXEC}, call.integer(2));
    case F_GETFD:
      return entry.closes_on_exec ? FD_CLOEXEC : 0;
    case F_SETFD:
      entry.closes_on_exec = (call.integer(2) & FD_CLOEXEC) != 0;
      return 0;
    case F_GETFL:
      return entry.file->flags & (O_ACCMODE | changeable_flags);
    case F_SETFL:
      entry.file->flags =
          (entry.file->flags & ~changeable_flags) | (call.integer(2) & changeable_flags);
      return 0;
    case F_GETLK:
      call.at<struct flock>(2).l_type = F_UNLCK;
      return 0;
    case F_SETLK:
    case F_SETLKW:
      return 0;
    default:
      return -EINVAL;
  }
}

std::int64_t make_pipe(Descriptors& descriptors, std::array<int, 2>& ends, int flags) {
  const auto node = std::make_shared<Node>(Node{Node::Kind::pipe});
  for (const int direction : {O_RDONLY, O_WRONLY}) {
    ends.at(direction) = descriptors.add(
        {std::make_shared<OpenFile>(OpenFile{node, "/", direction}), (flags & O_CLOEXEC) != 0});
  }
  return 0;
}

}  // namespace

Answer serve_descriptor_call(System& system, Process& process, const Call& call) {
  Descriptors& descriptors = process.descriptors;
  const int number = call.integer(0);
  std::uint64_t given_offset = call.words[3];
  switch (call.number) {
    case SYS_read:
      return read_file(system, descriptors[number], call.buffer(1), descriptors[number].offset);
    case SYS_write:
      return write_file(system, descriptors[number], call.buffer(1), descriptors[number].offset);
    case SYS_pread64:
      return read_file(system, descriptors[number], call.buffer(1), given_offset);
    case SYS_pwrite64:
      return write_file(system, descriptors[number], call.buffer(1), given_offset);
    case SYS_readv:
    case SYS_writev:
      return transfer_pieces(system, descriptors[number], call);
    case SYS_lseek:
      return seek(descriptors[number], call.wide(1), call.integer(2));
    case SYS_getdents64:
      return list_folder(descriptors[number], call.buffer(1));
    case SYS_ftruncate:
      require(
          (descriptors[number].flags & O_ACCMODE) != O_RDONLY && call.words[1] <= most_file_bytes,
          EINVAL);
      descriptors[number].node->written.resize(call.words[1]);
      return 0;
    case SYS_ioctl:
      return descriptors[number].node->kind == Node::Kind::terminal
                 ? control_terminal(system, process, call)
                 : -ENOTTY;
    case SYS_fcntl:
      return control_descriptor(descriptors, call);
    case SYS_close:
      descriptors.close(number);
      return 0;
    case SYS_dup:
      return descriptors.add({descriptors.entry(number).file});
    case SYS_dup2:
    case SYS_dup3:
      descriptors.replace(call.integer(1),
                          {descriptors.entry(number).file,
                           call.number == SYS_dup3 && (call.integer(2) & O_CLOEXEC) != 0});
      return call.integer(1);
    case SYS_pipe:
    case SYS_pipe2:
      return make_pipe(descriptors, call.at<std::array<int, 2>>(0),
                       call.number == SYS_pipe2 ? call.integer(1) : 0);
    case SYS_fchdir:
      process.working_folder = descriptors[number].path;
      return 0;
    case SYS_fsync:
    case SYS_fdatasync:
    case SYS_flock:
    case SYS_fadvise64:
    case SYS_fchmod:
    case SYS_fchown:
      return descriptors.has(number) ? 0 : -EBADF;
    default:
      return Answer::Kind::unknown_call;
  }
}

}  // namespace gloam::guest_engine
