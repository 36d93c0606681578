#include "daemon/guests/engine/life/guest_use.hpp"

#include <fmt/core.h>
#include <seccomp.h>
#include <sys/syscall.h>

#include "daemon/base/system/packing.hpp"
#include "daemon/base/system/text.hpp"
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
      {"features", "guest overlay"},
      {"packages", daemon::printable(daemon::joined(packages, " ").substr(0, 8192))}};
  hello.set("protocol", protocol::protocol_version);
  return hello;
}

GuestUse::GuestUse(const daemon::PinnedProgram& program, const protocol::Fields& start)
    : program_(program),
      setup_(protocol::setup_from(start)),
      use_(start.text("use")),
      keeps_log_(use_ == "view"),
      palette_{daemon::colours_of(start.text("term")), start.number("unicode") != 0} {
  if (!protocol::lists(guest_hello(program).text("uses"), use_) ||
      setup_.mode != program.manifest.entry.name) {
    throw std::invalid_argument("unknown use or mode");
  }
  adjust(start);
  restart();
  if (use_ == "prepare") {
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

protocol::Reply GuestUse::answer(const protocol::Request& request) {
  if (request.kind == RequestKind::resume) {
    take_state(request.body);
    return {};
  }
  const bool has_events = request.kind == RequestKind::history ||
                          request.kind == RequestKind::events ||
                          request.kind == RequestKind::animate;
  const protocol::Fields fields =
      has_events ? protocol::Fields() : protocol::Fields::decode(request.body);
  if (request.kind == RequestKind::folder) {
    return {.folder = piece_of_folder(fields)};
  }
  if (has_events) {
    apply(request.body);
  } else if (request.kind == RequestKind::display) {
    adjust(fields);
  } else if (request.kind == RequestKind::seek && keeps_log_) {
    seek(static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(fields.number("events"), 0, std::ssize(log_))));
  } else {
    throw protocol::FormatError("this use does not take that request");
  }

  protocol::Reply reply{.output = std::exchange(trace_, {}),
                        .status = life_->status(),
                        .checkpoint = life_->take_checkpoint(),
                        .disagreement = life_->disagreement(),
                        .leave = life_->has_left()};
  if (request.kind == RequestKind::history) {
    reply.checkpoint.reset();  // It was offered when these events were live.
  } else if (use_ != "verify") {
    draw(reply);
  }
  if (life_->ending() && use_ != "view" && !std::exchange(has_sent_ending_, true)) {
    reply.ending = life_->ending();
    reply.folder = use_ == "verify" ? daemon::packed(life_->bones_left()) : "";
  }
  for (const long number : use_ == "trace" ? unknown_calls_ : std::set<long>()) {
    reply.status.set("unknown_call." + name_of_call(number), 1);
  }
  return reply;
}

// A verifier takes nothing on trust.
void GuestUse::take_state(std::string_view piece) {
  if ((use_ != "play" && use_ != "view") || life_->event_count() > 0) {
    throw protocol::FormatError("this use cannot resume now");
  }
  packed_folder_ += piece;
  if (piece.empty()) {
    life_->resume(std::exchange(packed_folder_, {}));
    keeps_log_ = false;
  }
}

void GuestUse::apply(std::string_view events) {
  if (keeps_log_) {
    std::ranges::move(protocol::decode_events(events), std::back_inserter(log_));
    seek(static_cast<std::uint32_t>(log_.size()));
    return;
  }
  for (protocol::Reader in(events); !in.empty();) {
    life_->apply(protocol::read_event({in, in, in, in}));
  }
}

void GuestUse::seek(std::uint32_t position) {
  if (position < life_->event_count()) {
    restart();
  }
  while (life_->event_count() < position) {
    life_->apply(log_[life_->event_count()]);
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

void GuestUse::draw(protocol::Reply& reply) {
  const protocol::Screen& game = life_->screen();
  protocol::Screen screen(use_ == "trace" ? game.size() : size_);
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

std::string GuestUse::piece_of_folder(const protocol::Fields& wanted) {
  const auto offset = static_cast<std::size_t>(wanted.number("offset"));
  constexpr std::size_t piece_bytes = 1 << 20;
  if (offset == 0) {
    packed_folder_ = wanted.number("state") != 0 ? life_->state() : daemon::packed(life_->files());
  }
  if (offset >= packed_folder_.size()) {
    std::string().swap(packed_folder_);
    return "";
  }
  return packed_folder_.substr(offset, piece_bytes);
}

}  // namespace gloam::guest_engine
