// The panes of a viewer zoom and scroll together. Zooming starts on the worst pixel.
for (const viewer of document.querySelectorAll(".viewer")) {
  const panes = [...viewer.querySelectorAll(".pane")];
  const buttons = [...viewer.querySelectorAll("button")];
  let focus = [Number(viewer.dataset.x), Number(viewer.dataset.y)];
  const followed = new Map();
  const place = (pane) => `${pane.scrollLeft} ${pane.scrollTop}`;

  // A zoom of 0 fits each picture to its pane.
  const zoomTo = (zoom) => {
    for (const button of buttons) button.ariaPressed = Number(button.value) === zoom;
    for (const pane of panes) {
      const image = pane.firstElementChild;
      image.style.width = zoom ? `${image.naturalWidth * zoom}px` : "";
      pane.scrollTo(focus[0] * zoom - pane.clientWidth / 2, focus[1] * zoom - pane.clientHeight / 2);
    }
  };

  for (const button of buttons) button.onclick = () => zoomTo(Number(button.value));
  for (const pane of panes) {
    const image = pane.firstElementChild;
    image.onclick = (event) => {
      const scale = image.clientWidth / image.naturalWidth;
      focus = [event.offsetX / scale, event.offsetY / scale];
      zoomTo(scale < 8 ? 8 : 16);
    };
    // A pane that was only made to follow must not answer: that would stop a smooth scroll.
    pane.onscroll = () => {
      if (followed.get(pane) === place(pane)) return;
      followed.delete(pane);
      for (const other of panes.filter((it) => it !== pane)) {
        other.scrollTo(pane.scrollLeft, pane.scrollTop);
        followed.set(other, place(other));
      }
    };
  }
}
