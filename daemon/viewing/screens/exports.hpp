#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "daemon/engines/host/engine.hpp"
#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "game/protocol/terminal/screen.hpp"

// A game in forms that other programs read. These wait for an engine, so they are not for the
// loop's thread, and they throw EngineError or FormatError.

namespace gloam::daemon {

/// Takes the output piece by piece, since a long game's is large. It may throw to stop the export,
/// and gets an empty piece after work that gave none, so that it can keep a time limit.
using ExportSink = std::function<void(std::string_view bytes)>;

enum class Recording { ttyrec, asciicast };

/// Exports at 80x24, with a frame for each key that changes the screen. Idle gaps are shortened.
void export_recording(const Sandbox& sandbox, const Engine& engine, const protocol::Setup& setup,
                      const protocol::Log& log, Recording format, const ExportSink& sink);

/// Returns the screen after the last key. The sink gets only empty pieces.
protocol::Screen export_last_screen(const Sandbox& sandbox, const Engine& engine,
                                    const protocol::Setup& setup, const protocol::Log& log,
                                    const ExportSink& sink);

/// Writes a line for each key and each notable event, with its index and its recorded time.
void export_keys(const protocol::Log& log, const ExportSink& sink);

/// Throws Refusal if the log does not end the game.
std::string export_dump(const Sandbox& sandbox, const Engine& engine, const protocol::Setup& setup,
                        const protocol::Log& log);

}  // namespace gloam::daemon
