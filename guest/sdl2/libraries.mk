# Compiles SDL2, SDL2_image, SDL2_mixer, SDL2_ttf, FreeType, libxmp and zlib for wasm, unchanged,
# into libSDL2.a in the present folder. scripts/build-sdl2 runs it, and sets the capital variables.

in = $(wildcard $(addprefix $(1)/,$(2)))

sdl = $(call in,$(SDL)/src,*.c atomic/*.c audio/*.c cpuinfo/*.c events/*.c file/*.c haptic/*.c \
	haptic/dummy/*.c hidapi/*.c joystick/*.c joystick/dummy/*.c loadso/dummy/*.c locale/*.c \
	locale/dummy/*.c misc/*.c misc/dummy/*.c power/*.c render/*.c render/software/*.c sensor/*.c \
	sensor/dummy/*.c stdlib/*.c thread/*.c thread/generic/SDL_syscond.c \
	thread/generic/SDL_sysmutex.c thread/generic/SDL_systls.c timer/*.c video/*.c)
image = $(call in,$(IMAGE),IMG*.c)
mixer = $(call in,$(MIXER)/src,*.c codecs/*.c)
ttf = $(TTF)/SDL_ttf.c
freetype = $(call in,$(FREETYPE)/src,base/ftbase.c base/ftbbox.c base/ftbitmap.c base/ftdebug.c \
	base/ftglyph.c base/ftinit.c base/ftmm.c base/ftstroke.c base/ftsystem.c cff/cff.c gzip/ftgzip.c \
	psaux/psaux.c pshinter/pshinter.c psnames/psnames.c raster/raster.c sfnt/sfnt.c smooth/smooth.c \
	truetype/truetype.c)
xmp = $(call in,$(XMP)/src,control.c dataio.c effects.c filter.c hio.c lfo.c load*.c memio.c \
	mix_all.c mixer.c period.c player.c read_event.c scan.c smix.c virtual.c loaders/common.c \
	loaders/it_load.c loaders/itsex.c loaders/mod_load.c loaders/s3m_load.c loaders/sample.c \
	loaders/xm_load.c)
zlib = $(call in,$(ZLIB),*.c)

ogg = $(MIXER)/src/codecs/music_ogg_stb.c

objects_of = $(1:/%.c=objects/%.o)
sources = $(sdl) $(image) $(mixer) $(ttf) $(freetype) $(xmp) $(zlib)

# A shared library would hide these names, so a program may have its own of each.
rename = $(foreach name,$(1),-D$(name)=SDL_private_$(name))
decoders := $(shell grep -h '^extern\|^DR[A-Z3]*_API' $(MIXER)/src/codecs/*/*.h | \
	grep -Eo '\<(stb_vorbis|drflac|drmp3(dec)?)_[a-z0-9_]+')

# Samerun's drivers stand in front of these: see the files of the same subject beside this one.
flags = -DSDL_AtomicGet=SDL_AtomicGet_unwrapped -DMix_Playing=Mix_Playing_unwrapped
%/SDL_render_sw.o: flags += -DSW_RenderDriver=SW_RenderDriver_unwrapped
%/SDL_sysmutex.o: flags += -DSDL_TryLockMutex=SDL_TryLockMutex_unwrapped
%/SDL_sysjoystick.o: flags += -DSDL_DUMMY_JoystickDriver=SDL_DUMMY_JoystickDriver_unwrapped

# Without dlopen, SDL leaves out its jump table.
$(call objects_of,$(sdl)): flags += -DSDL_HAVE_YUV=0 -DDYNAPI_NEEDS_DLOPEN
$(call objects_of,$(image)): flags += -DUSE_STBIMAGE -DSDL_IMAGE_SAVE_PNG=1 -DSDL_IMAGE_SAVE_JPG=1 \
	$(call rename,qoi_decode qoi_encode tje_encode_with_func) \
	$(addprefix -DLOAD_,BMP GIF JPG LBM PCX PNG PNM QOI TGA XPM)
$(call objects_of,$(mixer)) objects/vorbis.o: flags += -I$(MIXER)/src -I$(MIXER)/src/codecs \
	-DOGG_USE_STB -DSDL_MixAudioFormat=sr_sdl_mix -DMix_SetPostMix=Mix_SetPostMix_unwrapped \
	-DMix_RegisterEffect=Mix_RegisterEffect_unwrapped \
	$(addprefix -DMUSIC_,WAV OGG MP3_DRMP3 FLAC_DRFLAC MOD_XMP) -I$(XMP)/include \
	$(call rename,$(sort $(decoders)) add_chunk_decoder close_music detect_music_type \
	get_music_interface get_num_music_interfaces has_music load_music_type meta_tags_clear \
	meta_tags_get meta_tags_init meta_tags_set mp3_read_tags music_cmd music_mixer \
	music_pcm_getaudio music_spec open_music open_music_type read_id3v2_from_mem unload_music)
# One file has both the Ogg player and its decoder. It is compiled twice, to put ogg.c between them.
objects/vorbis.o: flags += $(call rename,Mix_MusicInterface_OGG)
$(call objects_of,$(ogg)): flags += -DSTB_VORBIS_HEADER_ONLY $(foreach name,open_rwops close seek \
	get_playback_sample_offset get_samples_float_interleaved,-Dstb_vorbis_$(name)=sr_ogg_$(name))
$(call objects_of,$(xmp)): flags += -I$(XMP)/include -I$(XMP)/src -DLIBXMP_CORE_PLAYER \
	-DLIBXMP_NO_PROWIZARD -DLIBXMP_NO_DEPACKERS \
	-Dlibxmp_decode_noisetracker_event=libxmp_decode_protracker_event \
	$(call rename,format_list format_loaders mclose meof mgetc mod_magic mopen mread mseek mtell \
	read8 read8s $(foreach n,16b 16l 24b 24l 32b 32l,read$(n) readmem$(n)))
$(call objects_of,$(zlib)): flags += -DHAVE_UNISTD_H
$(call objects_of,$(ttf)): flags += -I$(FREETYPE)/include
$(call objects_of,$(freetype)): flags += -I$(FREETYPE)/include -DFT2_BUILD_LIBRARY \
	-DFT_CONFIG_OPTION_SYSTEM_ZLIB -Iinclude \
	'-DFT_CONFIG_MODULES_H="$(HERE)/freetype_modules.h"'

libSDL2.a: $(call objects_of,$(sources)) objects/vorbis.o
	$(AR) qcsD $@ $^

compile = @mkdir -p $(@D) && \
	$(CLANG) @$(HERE)/../compile.flags -Wno-everything -Iinclude/SDL2 -Iposix $(flags) -c $< -o $@

objects/vorbis.o: $(ogg)
	$(compile)

objects/%.o: /%.c
	$(compile)
