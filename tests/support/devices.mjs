// The devices on which one schedule of inputs must give one digest.
export const FRAME_RATES = [12, 30, 59.94, 60, 90, 120, 144, 240];
export const SCREENS = ['667x375', '844x390', '956x440', '1024x768', '1280x800', '3440x1440'];
