#include "daemon/guests/engine/life/guest_use.hpp"

#include <fmt/core.h>
#include <seccomp.h>
#include <sys/syscall.h>

#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/guests/engine/life/outcome.hpp"
#include "daemon/terminal/guest_picture.hpp"
#include "daemon/viewing/screens/viewport.hpp"
#include "game/protocol/terminal/screen_difference.hpp"

namespace gloam::guest_engine {

using protocol::RequestKind;

namespace {

std::string name_of_call(long number) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, static_cast<int>(number)), std::free);
  return name ? name.get() : std::to_string(number);
}

}  // namespace

protocol::Fields guest_hello(const daemon::PinnedProgram& program) {
  const daemon::GuestEntry& entry = program.manifest.entry;
  std::vector<std::string> packages;
  packages.reserve(program.manifest.packages.size());
  for (const daemon::PinnedPackage& package : program.manifest.packages) {
    packages.push_back(package.name + '=' + package.version);
  }
  protocol::Fields hello{
      {"ruleset", program.ruleset},
      {"version", entry.title},
      {"commit", "unknown"},
      {"modes", entry.name},
      {"summary." + entry.name, entry.title},
      {"uses", "play view verify trace prepare"},
      {"events", "key forced_end attach input file hang_up resize checkpoint detach voided"},
      {"features", "guest overlay animation"},
      {"packages", daemon::printable(daemon::joined(packages, " ").substr(0, 8192))}};
  hello.set("title", entry.title);
  describe_results(entry, hello);
  hello.set("protocol", protocol::protocol_version);
  return hello;
}

GuestUse::GuestUse(const daemon::PinnedProgram& program, const protocol::Fields& start)
    : program_(program),
      setup_(protocol::setup_from(start)),
      use_(start.text("use")),
      is_own_size_(use_ != "play" && !start.has("columns")),

      palette_{daemon::colours_of(start.text("term")), start.number("unicode") != 0} {
  if (!protocol::lists(guest_hello(program).text("uses"), use_) ||
      setup_.mode != program.manifest.entry.name) {
    throw std::invalid_argument("unknown use or mode");
  }
  adjust(start);
  restart();
  if (use_ == "view" && start.text("seekable") != "0") {
    log_.emplace(life_, [this] { restart(); });
  } else if (use_ == "prepare") {
    life_->prepare();
  }
}

void GuestUse::restart() {
  life_.emplace(processor_, program_, setup_, std::bind_front(&GuestUse::observe, this));
}

void GuestUse::observe(const Call& call, std::int64_t result, bool is_known) {
  constexpr std::size_t most_trace_bytes = 2 << 20;
  if (!is_known && unknown_calls_.size() < 64) {
    unknown_calls_.insert(call.number);
  }
  if (wants_frames_ && (call.number == SYS_nanosleep || call.number == SYS_clock_nanosleep)) {
    note_frame();
  }
  if (use_ != "trace" || trace_.size() > most_trace_bytes) {
    return;
  }
  trace_ += fmt::format("{}({:#x}, {:#x}, {:#x}) = {}", name_of_call(call.number), call.words[0],
                        call.words[1], call.words[2], result);
  if ((call.number == SYS_write || call.number == SYS_pwrite64) && result > 0) {
    const std::string_view bytes(call.pointer<char>(1), result);
    trace_ += fmt::format(" of {} #{}", daemon::printable(bytes.substr(0, 24)),
                          protocol::to_hex(protocol::digest(bytes)).substr(0, 8));
  }
  trace_ += '\n';
}

void GuestUse::note_frame() {
  constexpr std::size_t most_frames = 24;
  const protocol::Screen& screen = life_->screen();
  if ((!frames_.empty() && frames_.back() == screen) || pause_count_++ % pauses_per_frame_ != 0) {
    return;
  }
  frames_.push_back(screen);
  if (frames_.size() == most_frames) {
    std::erase_if(frames_,
                  [index = 0](const protocol::Screen&) mutable { return index++ % 2 == 1; });
    pauses_per_frame_ *= 2;
  }
}

void GuestUse::apply(const protocol::Event& event) {
  if (!protocol::is_safe_to_skip(event.kind)) {
    frames_.clear();
    pauses_per_frame_ = 1;
    pause_count_ = 0;
  }
  life_->apply(event);
  if (event.kind == protocol::EventKind::attach) {
    frames_.clear();
  }
}

bool GuestUse::advance(const protocol::Request& request, const protocol::Fields& fields) {
  frames_.clear();
  wants_frames_ = request.kind == RequestKind::animate || fields.number("animate") != 0;
  if (request.kind == RequestKind::seek && log_) {
    const auto position = std::clamp<std::int64_t>(fields.number("events"), 0, log_->length());
    return log_->seek(static_cast<std::uint32_t>(position),
                      std::bind_front(&GuestUse::apply, this));
  }
  if (request.kind != RequestKind::history && request.kind != RequestKind::events &&
      request.kind != RequestKind::animate) {
    throw protocol::FormatError("this use does not take that request");
  }
  if (log_) {
    log_->append(request.body);
    return request.kind == RequestKind::history ||
           log_->seek(log_->length(), std::bind_front(&GuestUse::apply, this));
  }
  for (protocol::Reader in(request.body); !in.empty();) {
    apply(protocol::read_event({in, in, in, in}));
  }
  return true;
}

protocol::Reply GuestUse::answer(const protocol::Request& request) {
  const RequestKind kind = request.kind;
  if (kind == RequestKind::resume) {
    take_state(request.body);
    return {};
  }
  const bool has_fields =
      kind == RequestKind::folder || kind == RequestKind::display || kind == RequestKind::seek;
  const protocol::Fields fields =
      has_fields ? protocol::Fields::decode(request.body) : protocol::Fields();
  if (kind == RequestKind::folder) {
    protocol::Reply reply{.folder = piece_of_folder(fields)};
    reply.ending = std::exchange(has_sent_ending_, true) || !fields.has("save") ? std::nullopt
                                                                                : life_->ending();
    return reply;
  }
  if (kind == RequestKind::display) {
    adjust(fields);
  }
  const bool has_arrived = kind == RequestKind::display || advance(request, fields);

  protocol::Reply reply{.output = std::exchange(trace_, {}),
                        .status = life_->status(),
                        .checkpoint = life_->take_checkpoint(),
                        .disagreement = life_->disagreement(),
                        .leave = life_->has_left()};
  if (log_) {
    reply.status.set("events", log_->position());
  }
  if (kind != RequestKind::display && (use_ == "play" || use_ == "verify")) {
    reply.milestones = life_->take_milestones();
  }
  if (!has_arrived) {
    reply.status.set("seeking", 1);
  }
  if (kind == RequestKind::history) {
    reply.checkpoint.reset();  // It was offered when these events were live.
  } else if (kind == RequestKind::display) {
    draw(reply, protocol::parse_integer(fields.text("frame")));
  } else if (use_ != "verify") {
    reply.frames = static_cast<std::uint32_t>(frames_.size());
    draw(reply, 0);
  }
  // A player's game ends only once the whole log has been found to agree.
  const bool may_end = use_ == "play" ? kind != RequestKind::history &&
                                            kind != RequestKind::display && !life_->disagreement()
                                      : use_ != "view";
  if (life_->ending() && may_end && !std::exchange(has_sent_ending_, true)) {
    reply.ending = life_->ending();
    reply.folder = life_->left_files().encode();
  }
  for (const long number : use_ == "trace" ? unknown_calls_ : std::set<long>()) {
    reply.status.set("unknown_call." + name_of_call(number), 1);
  }
  return reply;
}

void GuestUse::take_state(std::string_view piece) {
  if (log_ || life_->event_count() > 0) {
    throw protocol::FormatError("this use cannot resume now");
  }
  packed_folder_ += piece;
  if (piece.empty()) {
    life_->resume(std::exchange(packed_folder_, {}));
  }
}

void GuestUse::adjust(const protocol::Fields& display) {
  if (display.has("columns")) {
    size_ = protocol::drawable_size(display.number("columns"), display.number("rows"));
  }
  if (display.has("notice")) {
    notice_ = display.text("notice");
  }
  if (display.has("overlay")) {
    overlay_ = daemon::lines_of(display.text("overlay"));
  }
  if (display.number("repaint") != 0 && use_ == "play") {
    sent_ = protocol::Screen({0, 0});
  }
}

void GuestUse::draw(protocol::Reply& reply, std::optional<std::int64_t> frame) {
  const protocol::Screen& game = frame && *frame >= 0 && *frame < std::ssize(frames_)
                                     ? frames_[*frame]
                                 : log_ ? log_->screen()
                                        : life_->screen();
  protocol::Screen screen(is_own_size_ && !game.cells().empty() ? game.size() : size_);
  daemon::Viewport{daemon::corner_showing_cursor(game, screen.size())}.draw(screen, game);
  daemon::write_in_blanks(screen, overlay_);
  if (!notice_.empty()) {
    constexpr protocol::Style banner{.foreground = 214, .bold = true, .reverse = true};
    screen.write(0, 0, ' ' + notice_ + std::string(size_.columns, ' '), banner);
  }
  if (use_ == "play") {
    reply.output = daemon::paint(sent_, screen, palette_);
  } else {
    reply.cells = protocol::encode_difference(sent_, screen);
  }
  sent_ = std::move(screen);
}

// A hang-up that comes to nothing is never logged, so it has done no harm.
std::string GuestUse::encoded_save(std::string_view how) try {
  if (how != "made") {
    life_->apply({.kind = protocol::EventKind::hang_up});
  }
  const std::string state = how == "if_over" ? "" : life_->state();
  protocol::Writer out;
  out.text(state);
  return state.empty() && !life_->ending() ? "" : out.take() + life_->left_files().encode();
} catch (const GuestFault&) {
  return "";
}

std::string GuestUse::piece_of_folder(const protocol::Fields& wanted) {
  const auto offset = static_cast<std::size_t>(wanted.number("offset"));
  constexpr std::size_t piece_bytes = 1 << 20;
  if (offset == 0) {
    packed_folder_ =
        wanted.has("save") ? encoded_save(wanted.text("save")) : daemon::packed(life_->files());
  }
  if (offset >= packed_folder_.size()) {
    std::string().swap(packed_folder_);
    return "";
  }
  return packed_folder_.substr(offset, piece_bytes);
}

}  // namespace gloam::guest_engine
