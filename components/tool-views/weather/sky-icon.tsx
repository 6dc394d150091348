import { clsx } from 'clsx';
import {
  Cloud,
  CloudDrizzle,
  CloudFog,
  CloudHail,
  CloudLightning,
  CloudMoon,
  CloudRain,
  CloudRainWind,
  CloudSnow,
  CloudSun,
  type LucideIcon,
  type LucideProps,
  Moon,
  Snowflake,
  Sun,
  Thermometer,
} from 'lucide-react';
import type { Condition } from '@/lib/tools/weather/condition-of';

const SUN = 'text-[#e58e0b] dark:text-[#f7c04f]';
const MOON = 'text-[#6469dd] dark:text-[#a9aeff]';
const CLOUD = 'text-[#7886a0] dark:text-[#9eabc2]';
const RAIN = 'text-[#2b7fdc] dark:text-[#6db3ff]';
const SNOW = 'text-[#2f9cc4] dark:text-[#92dcf5]';

type Look = readonly [icon: LucideIcon, color: string];

const DAY: Record<Condition, Look> = {
  clear: [Sun, SUN],
  mostlyClear: [Sun, SUN],
  partlyCloudy: [CloudSun, SUN],
  overcast: [Cloud, CLOUD],
  fog: [CloudFog, CLOUD],
  drizzle: [CloudDrizzle, RAIN],
  freezingRain: [CloudHail, SNOW],
  lightRain: [CloudDrizzle, RAIN],
  rain: [CloudRain, RAIN],
  heavyRain: [CloudRainWind, RAIN],
  lightSnow: [CloudSnow, SNOW],
  snow: [Snowflake, SNOW],
  heavySnow: [Snowflake, SNOW],
  showers: [CloudRain, RAIN],
  snowShowers: [CloudSnow, SNOW],
  thunderstorm: [CloudLightning, MOON],
  unknown: [Thermometer, CLOUD],
};

const NIGHT: Partial<Record<Condition, Look>> = {
  clear: [Moon, MOON],
  mostlyClear: [Moon, MOON],
  partlyCloudy: [CloudMoon, MOON],
};

export function skyLook(condition: Condition, isDay = true): Look {
  return (!isDay && NIGHT[condition]) || DAY[condition];
}

export function SkyIcon({
  look: [Icon, color],
  className,
  ...props
}: LucideProps & { look: Look }) {
  return <Icon className={clsx('shrink-0 fill-current/15', color, className)} {...props} />;
}
