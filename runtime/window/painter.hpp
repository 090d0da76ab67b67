#pragma once

#include "runtime/session/scene.hpp"
#include "runtime/window/canvas.hpp"

namespace proust {

/// How every scene looks.
void paint(const Scene& scene, bool photodiode, Canvas& canvas);

}  // namespace proust
