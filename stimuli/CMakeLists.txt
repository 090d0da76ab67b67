proust_layer(stimuli PRIVATE proust_tasks)
proust_embed(proust_stimuli default_pictures default_pictures.txt)

if(PROUST_WINDOW)
  proust_layer(render FOLDER render USES proust_stimuli proust_tasks PkgConfig::sdl
    PRIVATE PkgConfig::render TBB::tbb)

  # A font that is not found stops only the commands that need it, with a message.
  function(proust_font variable file)
    find_file(${variable} ${file} DOC "The font file ${file}"
      PATHS /usr/share/fonts /usr/local/share/fonts
      PATH_SUFFIXES truetype/dejavu truetype/noto dejavu noto TTF
        dejavu-sans-fonts google-noto-emoji)
    target_compile_definitions(proust_render PRIVATE ${variable}="${${variable}}")
  endfunction()
  proust_font(PROUST_EMOJI_FONT NotoColorEmoji.ttf)
  proust_font(PROUST_TEXT_FONT DejaVuSans.ttf)
  proust_font(PROUST_BOLD_FONT DejaVuSans-Bold.ttf)
endif()
