#include "runtime/window/window.hpp"

#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/window/keyboard.hpp"
#include "runtime/window/sdl_display.hpp"
#include "stimuli/render/pictures.hpp"
#include "tasks/input_error.hpp"

namespace proust {
namespace {

using namespace std::chrono_literals;

/// While this lives, SDL's events on this thread go to the inbox and no further. That keeps them
/// from the renderer, which belongs to the other thread.
class Listener {
 public:
  explicit Listener(Inbox& inbox) : inbox_(inbox) { SDL_SetEventFilter(filter, this); }
  ~Listener() { SDL_SetEventFilter(nullptr, nullptr); }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  void poll() {
    SDL_PumpEvents();
    const auto previous = std::exchange(last_poll_, std::chrono::steady_clock::now());
    const std::scoped_lock lock(mutex_);
    if (gaps_.size() < most_gaps) gaps_.emplace_back(last_poll_ - previous);
  }

  std::vector<Seconds> take_gaps() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(gaps_, {});
  }

 private:
  static constexpr std::size_t most_gaps = 30'000;

  static int filter(void* self, SDL_Event* sent) {
    const auto& listener = *static_cast<Listener*>(self);
    if (std::this_thread::get_id() != listener.thread_) return 1;
    if (const auto event = translate(*sent)) listener.inbox_.post(*event);
    return 0;
  }

  Inbox& inbox_;
  std::thread::id thread_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_poll_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::vector<Seconds> gaps_;
};

class Window : public Apparatus {
 public:
  explicit Window(const WindowOptions& options) : options_(options) {}

  void prepare(const Scenario& /*scenario*/, const PictureSet& pictures,
               std::span<const std::string> names) override {
    std::vector<Surface> surfaces = load_pictures(pictures, names);
    for (std::size_t i = 0; i < names.size(); ++i) {
      artwork_.pictures[names[i]] = std::move(surfaces[i]);
    }
    video_.emplace();
    if (options_.screen >= SDL_GetNumVideoDisplays()) {
      throw InputError("--screen is {}, and this machine has {} screen(s), counted from 0",
                       options_.screen, SDL_GetNumVideoDisplays());
    }
  }

  void run(Inbox& inbox, const std::function<void(Display&)>& show) override {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_StopTextInput();  // An input method would hold keys back.
    Listener listener(inbox);
    const Owned<SDL_Window> window = open();
    const auto renderer = own(SDL_CreateRenderer(window.get(), -1, 0), "a renderer");
    if (SDL_GL_GetCurrentContext() != nullptr) SDL_GL_MakeCurrent(window.get(), nullptr);
    if (!options_.windowed) SDL_ShowCursor(SDL_DISABLE);
    listener.poll();

    std::future<void> shown = std::async(std::launch::async, [&] {
      SdlDisplay display(*window, *renderer, artwork_, [&] { return listener.take_gaps(); });
      show(display);
    });
    while (shown.wait_for(400us) != std::future_status::ready) listener.poll();
    shown.get();
  }

 private:
  Owned<SDL_Window> open() const {
    SDL_Rect screen{};
    SDL_GetDisplayBounds(options_.screen, &screen);
    const int width = options_.windowed ? std::min(screen.w, 1280) : screen.w;
    const int height = options_.windowed ? std::min(screen.h, 720) : screen.h;
    const int centred = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(options_.screen));
    const Uint32 mode = options_.windowed ? SDL_WINDOW_RESIZABLE : SDL_WINDOW_FULLSCREEN_DESKTOP;
    // OpenGL is asked for at once, or the renderer would close the window and open another.
    for (const Uint32 kind : {Uint32{SDL_WINDOW_OPENGL}, Uint32{0}}) {
      SDL_Window* window = SDL_CreateWindow("proust", centred, centred, width, height,
                                            mode | kind | SDL_WINDOW_ALLOW_HIGHDPI);
      if (window != nullptr) return Owned<SDL_Window>(window);
    }
    return own<SDL_Window>(nullptr, "a window");
  }

  WindowOptions options_;
  Artwork artwork_;
  std::optional<Video> video_;
};

}  // namespace

std::unique_ptr<Apparatus> make_window(const WindowOptions& options) {
  return std::make_unique<Window>(options);
}

bool has_display() {
  try {
    const Video video;
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace proust
