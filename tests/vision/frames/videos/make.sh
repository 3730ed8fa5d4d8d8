#!/bin/sh
# Makes the odd videos that OpenCV cannot write itself. Each is 2 s of grey, 64x48, with a red top left corner.
set -e
cd "$(dirname "$0")"
film() {
    ffmpeg -v error -y -f lavfi -i "color=gray:s=64x48:r=10:d=2,drawbox=0:0:16:16:red:fill" -pix_fmt yuv420p "$@"
}
film -c:v libx264 -g 5 -movflags +faststart plain.mp4
ffmpeg -v error -y -i plain.mp4 -c copy -metadata:s:v rotate=90 rotated.mov
ffmpeg -v error -y -ss 0.4 -i plain.mp4 -c copy trimmed.mp4
film -c:v libx265 -x265-params log-level=none:info=0 -pix_fmt yuv420p10le -tag:v hvc1 hevc.mov
film -c:v libx264 -vf "select='lt(n,10)+not(mod(n,4))'" -fps_mode vfr variable.mp4
film -c:v libvpx -f webm - >streamed.webm
